from probe_tui.engine.jobs.generation import Generation as Generation
