"""Work that runs beside the models: in the engine's process for the app, in the caller's for headless use."""
