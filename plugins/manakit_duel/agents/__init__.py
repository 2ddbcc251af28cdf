"""What plays a seat: the class that plugins subclass, and the built-in agents."""
