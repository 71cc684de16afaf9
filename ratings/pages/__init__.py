"""The pages that diners see. They read stored ratings, and never run the model."""
