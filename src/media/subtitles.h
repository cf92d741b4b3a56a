/* Captions as text. */
#ifndef PEND_MEDIA_SUBTITLES_H
#define PEND_MEDIA_SUBTITLES_H

#include "base/text.h"

/* So that no part of it is taken for markup, or for the end of the cue. */
void pend_subtitle_add(pend_text *text, const char *caption, bool is_webvtt);

#endif
