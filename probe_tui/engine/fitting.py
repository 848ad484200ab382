from probe_tui.engine.jobs.fitting import best_fitting as best_fitting
