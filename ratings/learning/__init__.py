"""What a site learns from its own labels, on top of the frozen encoder. Plain Python: no Django and no torch."""
