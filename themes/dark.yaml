name: dark
description: Calm colours on near-black. The default.
dark: true
primary: '#5f9dff'
accent: '#c08cff'
foreground: '#dde3ee'
background: '#11141b'
surface: '#1a1f2a'
panel: '#252c3b'
success: '#4cc38a'
warning: '#f0b13e'
error: '#ff5f6d'
