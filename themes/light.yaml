name: light
description: Ink on paper, for bright rooms.
dark: false
primary: '#1f5fd1'
accent: '#7a35c9'
foreground: '#171b24'
background: '#fbfaf7'
surface: '#edebe4'
panel: '#dedbd1'
success: '#137a48'
warning: '#b56a00'
error: '#c9212f'
