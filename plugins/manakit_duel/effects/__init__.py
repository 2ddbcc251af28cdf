"""What spells and abilities do: the class that plugins subclass, and the built-in effects."""
