"""Restaurants, their reviews, and the ratings read from them."""

import os

# Else onnxruntime reports to Microsoft, under an id that it keeps in the user's home. It looks only as it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
