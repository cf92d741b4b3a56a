# A flag for Discord, on a clear background.
extends: flag-loop
duration: 2 s
look: {background: transparent}
output: {for: discord-sticker, size: 320x320}
