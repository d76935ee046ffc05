#pragma once

#include <diorama/audio.h>

// How a voice is playing now. False unless it loops, and has not been told to stop.
bool dio_voice_loops(DioMixer *mixer, DioVoice voice, DioPlayOptions *options);
