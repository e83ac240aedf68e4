"""The PySide6 app: shows state and sends commands."""
