// The page: keys in, a picture and a panel out. Add ?seed=1 to its address to play one dungeon again.
import { FULL_LAMP } from './content.js';
import { Game } from './game.js';
import { Renderer } from './renderer.js';

function find<T extends Element>(selector: string, type: new () => T): T {
    const element = document.querySelector(selector);
    if (!(element instanceof type)) {
        throw new Error(`the page has no ${selector}`);
    }
    return element;
}

const game = new Game(Math.trunc(Number(new URLSearchParams(location.search).get('seed'))) || Date.now());
const renderer = new Renderer(find('canvas', HTMLCanvasElement));

const step = (dx: number, dy: number) => () => game.go(dx, dy);
const actions: Record<string, () => void> = {
    ArrowUp: step(0, -1),
    ArrowDown: step(0, 1),
    ArrowLeft: step(-1, 0),
    ArrowRight: step(1, 0),
    KeyQ: step(-1, -1),
    KeyW: step(0, -1),
    KeyE: step(1, -1),
    KeyA: step(-1, 0),
    KeyD: step(1, 0),
    KeyZ: step(-1, 1),
    KeyX: step(0, 1),
    KeyC: step(1, 1),
    KeyS: () => game.wait(),
    KeyF: () => game.throwFireball(),
    KeyH: () => game.cast('Heal'),
    KeyT: () => game.cast('Torch'),
};

function show(): void {
    const { world, hero } = game;
    renderer.draw(world, hero);
    for (const name of ['health', 'qi'] as const) {
        const { current = 0, maximum = 1 } = world.get(hero, name) ?? {};
        find(`#${name}`, HTMLProgressElement).value = current / maximum;
    }
    find('#oil', HTMLProgressElement).value = (world.get(hero, 'lamp')?.oil ?? 0) / FULL_LAMP;
    find('#depth', HTMLElement).textContent = `Depth ${game.depth}, turn ${world.tickCount}`;
    find('#log', HTMLElement).replaceChildren(
        ...game.log.map((textContent) => Object.assign(document.createElement('li'), { textContent })),
    );
}

addEventListener('keydown', (event) => {
    const action = actions[event.code];
    if (action && !event.ctrlKey && !event.metaKey && game.world.isAlive(game.hero)) {
        event.preventDefault();
        action();
        show();
    }
});
show();
