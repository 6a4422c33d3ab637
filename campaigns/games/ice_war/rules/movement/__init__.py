"""Movement, transport, zones of control and stacking (7.0 to 9.0), and VERTOLs (18.0)."""
