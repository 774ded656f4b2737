// Sounds made in code, and their mixer. One thread at a time: a front end queues the samples from its main loop.
#ifndef VIEW_SOUND_H
#define VIEW_SOUND_H

#include "view/frame.h"

#define VIEW_SAMPLE_RATE 44100

typedef struct view_mixer view_mixer;

// Writes `count` pairs of samples, left then right, each between -1 and 1.
void view_mix_sound(view_mixer *mixer, float *samples, uint32_t count);
// Plays a sound at the listener, as for a menu. Any word sounds as something; docs/view.md lists the known ones.
void view_play(view_mixer *mixer, const char *word);
// Whether the next samples would all be 0.
bool view_is_silent(const view_mixer *mixer);

#endif
