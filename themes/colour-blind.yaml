name: colour-blind
description: The Okabe-Ito palette. Blue holds and orange flips; nothing is red against green.
dark: true
primary: '#b8c4d6'
accent: '#cc79a7'
foreground: '#eceff4'
background: '#14161a'
surface: '#1f2329'
panel: '#2c323b'
success: '#56b4e9'
warning: '#f0e442'
error: '#e67300'
