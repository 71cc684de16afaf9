"""The pages that diners see. They read stored ratings: only "try a text" runs the model."""
