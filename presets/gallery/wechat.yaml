# A captioned cloth for a WeChat article, which takes 300 frames.
extends: cloth
caption: 布料模拟
look: {text: {size: 60}}
output: {for: wechat, size: 640x480, fps: 30}
