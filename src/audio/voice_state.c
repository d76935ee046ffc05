#include "audio/voice_state.h"

#include "audio/mixer.h"

bool dio_voice_loops(DioMixer *mixer, DioVoice voice, DioPlayOptions *options) {
    int slot = handle_value(&mixer->handles, voice);
    if (slot < 0)
        return false;
    pthread_mutex_lock(&mixer->lock);
    const Voice *found = &mixer->voices[slot];
    bool loops = voice_is_live(found) && !found->stopping && found->options.loop;
    *options = found->options;
    pthread_mutex_unlock(&mixer->lock);
    return loops;
}
