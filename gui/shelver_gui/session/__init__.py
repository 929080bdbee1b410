"""The open project, and the bridge to the engine's jobs."""
