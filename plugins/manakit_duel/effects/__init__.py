"""What sorceries do: the class that plugins subclass, and the built-in effects."""
