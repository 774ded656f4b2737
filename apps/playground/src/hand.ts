// What the pointer and the keys do on the map.
import { element, find, onClick } from './dom.js';
import type { Game } from './game.js';
import type { abi } from './library.js';
import type { Palette } from './palette.js';
import type { Marks, Picture } from './picture.js';

const WHITE = { red: 255, green: 255, blue: 255 };
const GOLD = { red: 255, green: 205, blue: 110 };
const RED = { red: 255, green: 90, blue: 80 };
const FORECAST_LASTS_MS = 500;
const STEPS = new Map([
    ['ArrowLeft', { x: -1, y: 0 }],
    ['ArrowRight', { x: 1, y: 0 }],
    ['ArrowUp', { x: 0, y: -1 }],
    ['ArrowDown', { x: 0, y: 1 }],
]);

/** The cells after `from` up to `to`, so that a quick stroke leaves no gaps. */
function cellsBetween(from: abi.Cell, to: abi.Cell): abi.Cell[] {
    const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    return Array.from({ length }, (_, nth) => ({
        x: Math.round(from.x + ((to.x - from.x) * (nth + 1)) / length),
        y: Math.round(from.y + ((to.y - from.y) * (nth + 1)) / length),
    }));
}

export class Hand {
    /** Whether the world holds strokes that the text does not. */
    hasPainted = false;
    #cell: abi.Cell | undefined;
    #drag: { x: number; y: number; distance: number } | undefined;
    #forecast: (ReturnType<Game['foresee']> & { about: string }) | undefined;

    constructor(
        readonly game: Game,
        readonly picture: Picture,
        readonly palette: Palette,
    ) {
        const { canvas } = picture;
        canvas.addEventListener('pointerdown', (event) => this.#press(event));
        canvas.addEventListener('pointermove', (event) => this.#move(event));
        canvas.addEventListener('pointerup', (event) => this.#release(event));
        canvas.addEventListener('pointerleave', () => this.letGo());
        addEventListener('keydown', (event) => this.#key(event));
        onClick('close-inspector', () => (find('div', 'inspector').hidden = true));
    }

    letGo(): void {
        this.#cell = this.#drag = undefined;
    }

    /** What to lay over the map, and to say below it. */
    feedback(): { marks?: Marks; hint: string } {
        const cell = this.#cell;
        const { tool, radius } = this.palette;
        if (!cell) {
            return { hint: tool.hint };
        }
        const outline = { x: cell.x - radius, y: cell.y - radius, width: 2 * radius + 1, height: 2 * radius + 1 };
        const sights = `[${cell.x}, ${cell.y}] ${this.game.sights(cell)}`;
        if (tool.kind !== 'spell') {
            return { marks: { area: [], outline, colour: WHITE }, hint: sights };
        }
        // A forecast runs a copy of the world, which is too much for every frame.
        const about = `${tool.name} ${cell.x} ${cell.y} ${Math.floor(performance.now() / FORECAST_LASTS_MS)}`;
        if (this.#forecast?.about !== about) {
            this.#forecast = { ...this.game.foresee(tool.spell, cell), about };
        }
        const { cells, isRefused, text } = this.#forecast;
        return {
            marks: { area: cells, outline, colour: isRefused ? RED : GOLD },
            hint: text ? `${tool.spell.name}: ${text}` : sights,
        };
    }

    #press(event: PointerEvent): void {
        if (event.button !== 0) {
            return;
        }
        const cell = (this.#cell = this.picture.cellUnder(event));
        this.#drag = { x: event.clientX, y: event.clientY, distance: 0 };
        this.picture.canvas.setPointerCapture(event.pointerId);
        this.#paint(cell ? [cell] : []);
    }

    #move(event: PointerEvent): void {
        const before = this.#cell;
        const cell = (this.#cell = this.picture.cellUnder(event));
        if (this.#drag && this.palette.tool.kind === 'look') {
            const [dx, dy] = [event.clientX - this.#drag.x, event.clientY - this.#drag.y];
            this.#drag = { x: event.clientX, y: event.clientY, distance: this.#drag.distance + Math.hypot(dx, dy) };
            this.picture.pan(dx, dy);
        } else if (this.#drag && cell) {
            this.#paint(before ? cellsBetween(before, cell) : [cell]);
        }
    }

    #release({ offsetX }: PointerEvent): void {
        const { tool } = this.palette;
        const cell = this.#drag && this.#drag.distance < 6 ? this.#cell : undefined;
        this.#drag = undefined;
        if (cell && tool.kind === 'spell') {
            this.game.cast(tool.spell, cell);
        } else if (cell && tool.kind === 'walk') {
            this.game.travel(cell);
            this.picture.follow();
        } else if (cell && tool.kind === 'look') {
            const lines = this.game.inspect(cell).map(({ text, tone }) => element('li', { className: tone }, text));
            find('ol', 'facts').replaceChildren(...lines);
            const inspector = find('div', 'inspector');
            inspector.classList.toggle('left', offsetX > this.picture.canvas.clientWidth / 2);
            inspector.hidden = false;
        }
    }

    #paint(cells: abi.Cell[]): void {
        const { tool, radius } = this.palette;
        if (tool.kind === 'brush' && cells.length) {
            cells.forEach((cell) => this.game.paint(tool.brush, cell, radius));
            this.hasPainted = true;
        }
    }

    #key(event: KeyboardEvent): void {
        // A click on the map would paint it, so its keys work without one: wherever they mean nothing else.
        const isIn = (selector: string): boolean =>
            event.target instanceof Element && event.target.closest(selector) !== null;
        if (isIn('#content, select, dialog, #inspector, #log')) {
            return;
        }
        const step = event.altKey || event.metaKey ? undefined : STEPS.get(event.key);
        if (step) {
            this.game.walk(step);
            this.picture.follow();
        } else if (event.key === ' ' && !isIn('button')) {
            this.game.setPace({ isPaused: !this.game.pace.isPaused });
        } else {
            return;
        }
        event.preventDefault();
    }
}
