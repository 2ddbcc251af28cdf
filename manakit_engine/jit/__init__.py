"""The compiler: the one place that knows how machine code is made, saved and loaded."""
