// Sound, mixed a little ahead and queued end to end. A worklet would need memory shared between
// threads, which needs special headers.

const sound = {
    BLOCK: 1024, // frames: SOUND_FRAMES
    MOST_LEAD: 0.2,
    rate: 0,
    /** @type {AudioContext | null} */
    context: null, // until the first input
    silent: false,
    lead: 0.05, // seconds queued; it grows on a machine that falls behind
    next: 0, // the frame of the context's clock at which the queue ends
    unheard: 0, // frames owed to the mixer while there is no context
    time: 0,
    timer: 0,
    checkEvery: 2, // seconds; longer after a stall, as a wireless device may be slow to start
    sinceCheck: 0,
    clock: 0, // the context's, at that check
    unlisted: false, // the browser listed no output when the context was opened

    /** @type {(rate: number) => void} */
    start(rate) {
        sound.rate = rate;
        sound.time = performance.now();
        if (rate)
            sound.timer = setInterval(sound.pump, 10);
    },

    stop() {
        clearInterval(sound.timer);
    },

    listsOutput: async () => !!navigator.mediaDevices &&
        (await navigator.mediaDevices.enumerateDevices().catch(() => []))
            .some(({kind}) => kind === 'audiooutput'),

    open() {
        if (sound.context && sound.context.state !== 'closed')
            sound.context.close();
        sound.context = new AudioContext({sampleRate: sound.rate});
        sound.next = sound.clock = sound.sinceCheck = 0;
        sound.unlisted = false;
        sound.listsOutput().then((listed) => sound.unlisted = !listed);
    },

    allow() {
        if (sound.rate && !sound.context)
            sound.open();
        if (sound.context && !['running', 'closed'].includes(sound.context.state))
            sound.context.resume().catch(() => {}); // it may be closed before it resumes
    },

    // A context whose device has gone stands still for good. In Chromium, one that never had a
    // device runs on unheard after one comes.
    async check() {
        const stalled = sound.context.currentTime === sound.clock;
        sound.clock = sound.context.currentTime;
        sound.sinceCheck = 0;
        sound.checkEvery = stalled ? 5 : 2;
        if (stalled || (sound.unlisted && await sound.listsOutput()))
            sound.open();
    },

    queue() {
        const first = _dio_web_mix(page.host, sound.BLOCK) >> 2;
        const buffer = sound.context.createBuffer(2, sound.BLOCK, sound.rate);
        for (const channel of [0, 1]) {
            const samples = buffer.getChannelData(channel);
            for (let i = 0; i < sound.BLOCK; i++)
                samples[i] = HEAPF32[first + 2 * i + channel];
        }
        const source = new AudioBufferSourceNode(sound.context, {buffer});
        source.connect(sound.context.destination);
        source.start(sound.next / sound.rate);
        sound.next += sound.BLOCK;
    },

    fill() {
        const now = Math.ceil(sound.context.currentTime * sound.rate);
        if (sound.next < now) {
            if (sound.next)
                sound.lead = Math.min(sound.lead + 0.01, sound.MOST_LEAD);
            sound.next = now + sound.BLOCK;
        }
        while (sound.next < now + sound.lead * sound.rate)
            sound.queue();
    },

    // Sounds run their course unheard, or they would all burst out at the first input.
    /** @type {(seconds: number) => void} */
    skip(seconds) {
        sound.unheard += seconds * sound.rate;
        for (; sound.unheard >= sound.BLOCK; sound.unheard -= sound.BLOCK)
            _dio_web_mix(page.host, sound.BLOCK);
    },

    pump() {
        const before = sound.time;
        sound.time = performance.now();
        const seconds = Math.min((sound.time - before) / 1000, sound.MOST_LEAD);
        if (sound.silent || document.hidden) {
            sound.next = 0;
            return;
        }
        if (sound.context && (sound.sinceCheck += seconds) > sound.checkEvery)
            sound.check();
        if (sound.context && sound.context.state === 'running')
            sound.fill();
        else
            sound.skip(seconds);
    },
};
