// Digs rooms and corridors, and stocks them.
import type { Cell } from 'athanor';

import { content, type Dungeon } from './content.js';

export const WIDTH = 45;
export const HEIGHT = 33;
const [COLUMNS, ROWS] = [3, 3];

interface Room extends Cell {
    cells: Cell[];
}

type Roll = (least: number, most: number) => number;

function dice(seed: number): Roll {
    return (least, most) => {
        seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
        return least + Math.floor((seed / 2 ** 32) * (most - least + 1));
    };
}

function cellsFrom(a: Cell, b: Cell): Cell[] {
    const width = Math.abs(a.x - b.x) + 1;
    return Array.from({ length: width * (Math.abs(a.y - b.y) + 1) }, (_, nth) => ({
        x: Math.min(a.x, b.x) + (nth % width),
        y: Math.min(a.y, b.y) + Math.floor(nth / width),
    }));
}

function planRoom(nth: number, roll: Roll): Room {
    const x = Math.floor((((nth % COLUMNS) + 0.5) * WIDTH) / COLUMNS);
    const y = Math.floor(((Math.floor(nth / COLUMNS) + 0.5) * HEIGHT) / ROWS);
    return {
        x,
        y,
        cells: cellsFrom({ x: x - roll(4, 6), y: y - roll(3, 4) }, { x: x + roll(4, 6), y: y + roll(3, 4) }),
    };
}

function dig(world: Dungeon, rooms: Room[], roll: Roll): void {
    const corridors = rooms.flatMap((room, nth) => {
        const east = nth % COLUMNS < COLUMNS - 1 ? rooms[nth + 1] : undefined;
        const south = nth % COLUMNS === 0 || roll(0, 1) ? rooms[nth + COLUMNS] : undefined;
        return [east, south].flatMap((other) => (other ? cellsFrom(room, other) : []));
    });
    for (const cell of cellsFrom({ x: 0, y: 0 }, { x: WIDTH - 1, y: HEIGHT - 1 })) {
        world.setTerrain(cell, { solid: true });
    }
    for (const cell of [...corridors, ...rooms.flatMap((room) => room.cells)]) {
        world.setTerrain(cell, { solid: false });
    }
}

function stock(world: Dungeon, room: Room, roll: Roll, fluid: string, creatures: string[]): void {
    const anywhere = (): Cell => room.cells[roll(0, room.cells.length - 1)] ?? room;
    const [meadow, pool] = [anywhere(), anywhere()];
    for (const cell of room.cells) {
        const isWithin = ({ x, y }: Cell, radius: number): boolean => Math.hypot(cell.x - x, cell.y - y) < radius;
        if (isWithin(pool, 2.3) && !isWithin(room, 2)) {
            world.pour(fluid, fluid === 'water' ? 0.5 : 0.7, cell);
        } else if (isWithin(meadow, roll(4, 8))) {
            world.spawn('grass', cell, { mutable: { current: roll(0, 1) ? 'young' : 'mature' } });
        }
    }
    for (const prefab of creatures) {
        world.spawn(prefab, anywhere());
    }
}

/** Each level is a world of its own. */
export function makeLevel(seed: number, depth: number): { world: Dungeon; entrance: Cell } {
    const roll = dice(seed + 7919 * depth);
    const world = content.createWorld({ seed: seed + depth, width: WIDTH, height: HEIGHT });
    const rooms = Array.from({ length: COLUMNS * ROWS }, (_, nth) => planRoom(nth, roll));
    const first = rooms.length >> 1;
    dig(world, rooms, roll);
    rooms.forEach((room, nth) => {
        const fluid = nth === first ? 'water' : (['water', 'oil', 'oil', 'lava'][roll(0, 3)] ?? 'water');
        const foes = Array.from({ length: roll(0, depth + 1) }, () => (roll(0, 9) < depth ? 'golem' : 'bones'));
        stock(world, room, roll, fluid, nth === first ? ['vermin'] : ['vermin', ...foes]);
    });
    world.spawn('stairs', rooms[roll(0, 1) ? 0 : rooms.length - 1]);
    return { world, entrance: rooms[first] ?? { x: 0, y: 0 } };
}
