"""The hooks, the registry that calls them, the classes that plugins subclass, and the settings."""
