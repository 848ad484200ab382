name: high-contrast
description: Pure black and white with vivid signals.
dark: true
primary: '#33ddff'
accent: '#ff88ff'
foreground: '#ffffff'
background: '#000000'
surface: '#141414'
panel: '#303030'
success: '#44ff77'
warning: '#ffee00'
error: '#ff5555'
