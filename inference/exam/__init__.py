"""An exam being marked: its file, its marks and every operation on them."""
