name: screencast
description: Bright and saturated, to survive video compression.
dark: true
primary: '#38bdf8'
accent: '#e879f9'
foreground: '#f8fafc'
background: '#0b1020'
surface: '#172038'
panel: '#243052'
success: '#34e08a'
warning: '#fbbf24'
error: '#ff4d6d'
