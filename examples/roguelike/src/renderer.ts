// Draws what the lamp shows on a canvas, and the walls that it has shown before.
import { CellState, type Entity, Visibility } from 'athanor';

import { content, type Dungeon } from './content.js';
import { HEIGHT, WIDTH } from './level.js';

const TILE = 32;
const FIRE = { char: '^', tint: '#ffd25e', ground: '#b8400f' };
// From the bottom up.
const FLUIDS = ['lava', 'blood', 'water', 'oil', 'steam', 'smoke'].map((name) => ({
    name,
    ...content.definition('material', name).appearance,
}));

interface Tile {
    char: string;
    tint: string;
    ground: string;
}

const mix = (under: string, over: string, share: number): string =>
    `color-mix(in srgb, ${over} ${Math.round(share * 100)}%, ${under})`;

function terrainOf(world: Dungeon): Tile[] {
    const layers = FLUIDS.map((fluid) => ({ ...fluid, depths: world.depths(fluid.name) }));
    return Array.from(world.cellStates(), (state, cell) => {
        let tile =
            state & CellState.solid
                ? { char: '#', tint: '#8d8273', ground: '#5b5147' }
                : { char: '·', tint: '#5d554b', ground: '#28221f' };
        for (const { char, tint, depths } of layers) {
            const depth = (depths[cell] ?? 0) / 1000;
            if (depth > 0.05) {
                tile = {
                    char,
                    tint: mix(tint, 'white', 0.25),
                    ground: mix(tile.ground, tint, Math.min(0.35 + depth / 2, 0.85)),
                };
            }
        }
        return state & CellState.burning ? FIRE : tile;
    });
}

function addThings(world: Dungeon, tiles: Tile[], view: Uint8Array): void {
    const layerOf = (thing: Entity): number =>
        world.has(thing, 'creature') ? 2 + Number(world.isAlive(thing)) : world.has(thing, 'mutable') ? 0 : 1;
    const things = [...world.query('position', 'appearance')].sort(([a], [b]) => layerOf(a) - layerOf(b));
    for (const [thing, { x, y }, { char, tint }] of things) {
        const cell = Math.floor(y) * WIDTH + Math.floor(x);
        const ground = tiles[cell]?.ground;
        if (ground && view[cell] === Visibility.seen) {
            const tile = { char: world.has(thing, 'dead') ? '%' : char, tint, ground };
            tiles[cell] = !world.has(thing, 'onFire') ? tile : layerOf(thing) ? { ...FIRE, char: tile.char } : FIRE;
        }
    }
}

export class Renderer {
    readonly #pen: CanvasRenderingContext2D;
    readonly #memories = new WeakMap<Dungeon, Map<number, Tile>>();

    constructor(canvas: HTMLCanvasElement) {
        canvas.width = WIDTH * TILE;
        canvas.height = HEIGHT * TILE;
        const pen = canvas.getContext('2d');
        if (!pen) {
            throw new Error('this browser cannot draw on a canvas');
        }
        this.#pen = Object.assign(pen, {
            font: `bold ${TILE - 6}px monospace`,
            textAlign: 'center',
            textBaseline: 'middle',
        });
    }

    draw(world: Dungeon, hero: Entity): void {
        const eye = world.locate(hero) ?? { x: 0, y: 0 };
        const sight = world.get(hero, 'creature')?.sight ?? 1;
        const view = world.fieldOfView(eye, sight);
        const tiles = terrainOf(world);
        const memory = this.#memories.get(world) ?? new Map<number, Tile>();
        this.#memories.set(world, memory);
        tiles.forEach((tile, cell) => view[cell] === Visibility.unseen || memory.set(cell, tile));
        addThings(world, tiles, view);
        this.#pen.clearRect(0, 0, WIDTH * TILE, HEIGHT * TILE);
        for (const [cell, remembered] of memory) {
            const [x, y] = [cell % WIDTH, Math.floor(cell / WIDTH)];
            const tile = view[cell] === Visibility.unseen ? undefined : tiles[cell];
            this.#paint(tile ?? remembered, x, y, tile ? 1 - (0.5 * Math.hypot(x - eye.x, y - eye.y)) / sight : 0.28);
        }
    }

    #paint({ char, tint, ground }: Tile, x: number, y: number, light: number): void {
        const pen = this.#pen;
        pen.globalAlpha = light;
        pen.fillStyle = ground;
        pen.fillRect(x * TILE, y * TILE, TILE, TILE);
        pen.fillStyle = tint;
        pen.fillText(char, (x + 0.5) * TILE, (y + 0.55) * TILE);
    }
}
