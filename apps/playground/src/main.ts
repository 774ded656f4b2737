// Starts the page, wires its buttons and runs its frames.
import { find, messageOf, notify, onClick, setText } from './dom.js';
import { startLibrary } from './library.js';
import { Log } from './log.js';
import { Playground } from './playground.js';
import { offerSharing } from './sharing.js';
import { Sound } from './sound.js';

const LONGEST_FRAME = 0.25;

function wireButtons(playground: Playground, sound: Sound): void {
    const { game, picture } = playground;
    const speed = find('select', 'speed');
    speed.value = '1';
    speed.addEventListener('change', () => game.setPace({ speed: Number(speed.value) }));
    onClick('pause', () => game.setPace({ isPaused: !game.pace.isPaused }));
    onClick('step', () => game.step());
    onClick('restart', () => playground.restart());
    onClick('zoom-in', () => picture.zoom(1));
    onClick('zoom-out', () => picture.zoom(-1));
    onClick('sound', () => (find('button', 'sound').ariaPressed = String(sound.toggle())));
    onClick('capture', () => playground.capture());
    offerSharing(playground);
}

function runFrames({ game, picture, hand, ending }: Playground, sound: Sound): void {
    const log = new Log();
    let last = performance.now();
    const frame = (now: number): void => {
        const seconds = Math.max(0, Math.min((now - last) / 1000, LONGEST_FRAME));
        last = now;
        game.update(seconds);
        const { isPaused } = game.pace;
        const { marks, hint } = hand.feedback();
        picture.draw(isPaused && !picture.isBusy ? 0 : seconds, marks);
        sound.update();
        log.update(game);
        ending.update(game);
        setText(find('p', 'hint'), hint);
        setText(find('p', 'player'), game.describePlayer());
        setText(find('span', 'clock'), `${game.now.toFixed(isPaused ? 2 : 1)}s`);
        setText(find('button', 'pause'), isPaused ? 'Play' : 'Pause');
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
}

async function start(): Promise<void> {
    const library = await startLibrary();
    const playground = new Playground(library);
    const sound = new Sound(library, playground.picture.stage);
    await playground.shelf.start();
    wireButtons(playground, sound);
    runFrames(playground, sound);
}

onClick('dismiss', () => notify());
addEventListener('error', ({ message }) => notify(`Something has gone wrong, so please reload the page. ${message}`));
start().catch((error: unknown) => notify(`The playground cannot start: ${messageOf(error)}`));
