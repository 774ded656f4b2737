// The view layer on a canvas. It paints the pixels; this gives it a camera and the shapes of letters.
import type { Game } from './game.js';
import { abi, functionsOf, type Library } from './library.js';

export interface Marks {
    area: abi.Cell[];
    outline: abi.Window;
    colour: abi.ViewColour;
}

// The painting is done in software, so a large or dense screen gets fewer pixels than it has.
const MOST_PIXELS = 1_000_000;
const LARGEST_CELL = 128;
const LARGEST_FITTED_CELL = 64;
const ZOOM_STEP = 1.5;

function glyphDrawer(library: Library): (letter: number, size: number, coverage: number) => number {
    const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    return (letter, size, coverage) => {
        if (pen) {
            pen.canvas.width = pen.canvas.height = size;
            pen.font = `bold ${size * 0.86}px "DejaVu Sans Mono", Menlo, Consolas, monospace`;
            pen.textAlign = 'center';
            pen.fillText(String.fromCodePoint(letter), size / 2, size * 0.8);
            library.bytes.set(
                pen.getImageData(0, 0, size, size).data.filter((_, nth) => nth % 4 === 3),
                coverage,
            );
        }
        return 0;
    };
}

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));

const keepInView = (place: number, cells: number, shown: number): number =>
    cells <= shown ? cells / 2 : clamp(place, shown / 2, cells - shown / 2);

export class Picture {
    readonly stage: number;
    readonly #library: Library;
    readonly #painter: number;
    #pixels = 0;
    #camera: abi.ViewCamera = { x: 0, y: 0, cellPixels: 1, width: 0, height: 0, viewer: 0 };
    #zoom = 1;
    #isFollowing = true;

    constructor(
        readonly game: Game,
        readonly canvas: HTMLCanvasElement,
    ) {
        const library = (this.#library = game.library);
        this.stage = library.c.view_create_stage(1);
        this.#painter = library.c.view_create_painter(
            functionsOf(library).drawGlyph,
            library.lend(glyphDrawer(library)),
        );
        game.onStep = () => library.c.view_observe(this.stage, game.world);
    }

    /** For a world that has been replaced. */
    reset(): void {
        this.#library.c.view_reset(this.stage);
    }

    /** Whether something on it is still moving to its end. */
    get isBusy(): boolean {
        return this.#library.c.view_is_busy(this.stage) !== 0;
    }

    fit(): void {
        this.#zoom = 1;
        this.follow();
    }

    zoom(steps: number): void {
        if (steps < 0 || this.#camera.cellPixels < LARGEST_CELL) {
            this.#zoom = Math.max(1, this.#zoom * ZOOM_STEP ** steps);
        }
    }

    follow(): void {
        this.#isFollowing = true;
    }

    /** By pixels of the page. */
    pan(dx: number, dy: number): void {
        const cellsInPixel = this.#scale / this.#camera.cellPixels;
        this.#camera.x -= dx * cellsInPixel;
        this.#camera.y -= dy * cellsInPixel;
        this.#isFollowing = false;
    }

    get #scale(): number {
        return this.canvas.width / this.canvas.clientWidth;
    }

    /** Undefined beside the map. */
    cellUnder({ offsetX, offsetY }: MouseEvent): abi.Cell | undefined {
        const library = this.#library;
        const [x, y] = [offsetX * this.#scale, offsetY * this.#scale];
        const cell = library.receive(abi.Cell, (found) =>
            library.c.view_cell_under(library.pass(abi.ViewCamera, this.#camera), x, y, found),
        );
        const { size } = this.game;
        return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y ? cell : undefined;
    }

    draw(seconds: number, marks: Marks | undefined): void {
        const library = this.#library;
        const { c } = library;
        this.#resize();
        this.#aim();
        c.view_pass_time(this.stage, seconds);
        const { width, height } = this.#camera;
        library.frame(() => {
            const camera = library.pass(abi.ViewCamera, this.#camera);
            const canvas = library.pass(abi.ViewCanvas, { pixels: this.#pixels, width, height, pitch: width * 4 });
            c.view_draw(this.#painter, c.view_compose(this.stage, this.game.world, camera), canvas);
            if (marks) {
                const colour = library.pass(abi.ViewColour, marks.colour);
                for (const cell of marks.area) {
                    c.view_tint_cells(
                        camera,
                        canvas,
                        library.pass(abi.Window, { ...cell, width: 1, height: 1 }),
                        colour,
                        0.28,
                    );
                }
                c.view_outline_cells(camera, canvas, library.pass(abi.Window, marks.outline), colour, 0.9);
            }
        });
        library.rethrow();
        const bytes = new Uint8ClampedArray(library.bytes.buffer, this.#pixels, width * height * 4);
        this.canvas.getContext('2d', { alpha: false })?.putImageData(new ImageData(bytes, width, height), 0, 0);
    }

    #resize(): void {
        const { clientWidth, clientHeight } = this.canvas;
        const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
        const width = Math.max(1, Math.round(clientWidth * scale));
        const height = Math.max(1, Math.round(clientHeight * scale));
        if (width !== this.#camera.width || height !== this.#camera.height) {
            this.#library.c.js_free(this.#pixels);
            this.#pixels = this.#library.allocate(width * height * 4);
            this.canvas.width = this.#camera.width = width;
            this.canvas.height = this.#camera.height = height;
        }
    }

    #aim(): void {
        const library = this.#library;
        const camera = this.#camera;
        const { world, player, size } = this.game;
        const whole = library.receive(abi.ViewCamera, (at) =>
            library.c.view_fit_camera(world, camera.width, camera.height, at),
        );
        const fitted = Math.min(whole.cellPixels, LARGEST_FITTED_CELL * this.#scale);
        camera.cellPixels = clamp(Math.round(fitted * this.#zoom) || 1, 1, LARGEST_CELL);
        if (this.#isFollowing) {
            const { x, y } = library.c.ath_locate(world, player)
                ? library.receive(abi.ViewPoint, (at) => library.c.view_place_of(this.stage, world, player, at))
                : whole;
            Object.assign(camera, { x, y });
        }
        camera.x = keepInView(camera.x, size.x, camera.width / camera.cellPixels);
        camera.y = keepInView(camera.y, size.y, camera.height / camera.cellPixels);
    }
}
