// The session of apps/game, on the text in the editor.
import { abi, buildTree, functionsOf, type Library, lineFrom, parse, stockSources, textFrom } from './library.js';

export interface Problem {
    /** From 1; 0 if it is not in the editor's text. */
    line: number;
    column: number;
    isError: boolean;
    message: string;
}

export interface Sentence {
    text: string;
    tone: string;
}

export interface Brush extends Omit<abi.GameBrush, 'glyph' | 'tint'> {
    glyph: string;
    tint: string;
}

export interface Spell {
    id: number;
    name: string;
    facts: string;
    needsAim: boolean;
}

const PATH = 'scene.yaml';

function problemOf(text: string): Problem {
    const [, line = 0, column = 0, kind, message = text] =
        /^(?:scene\.yaml(?::(\d+):(\d+))?: )?(error|warning): (.*)/.exec(text) ?? [];
    return { line: Number(line), column: Number(column), isError: kind !== 'warning', message };
}

const toneOf = (tone: number): string => abi.viewToneNames[tone] ?? '';

export class Game {
    readonly address: number;
    /** Called after each step of the world. */
    onStep = (): void => undefined;
    readonly #c: abi.Exports;
    #text: string;

    /** `text` must load. `readFile` gives the files that a scene includes. */
    constructor(
        readonly library: Library,
        text: string,
        readFile: (path: string) => string | undefined,
    ) {
        this.#c = library.c;
        this.#text = text;
        const stock = stockSources();
        const reader = library.lend((tree, pathAt) => {
            const path = library.string(pathAt);
            const found = path === PATH ? this.#text : readFile(path);
            buildTree(library, tree, found === undefined ? stock.get(path) : parse(found, path));
            return 1;
        });
        const user = library.lend((news) => {
            if (news === abi.JS_NEWS_EVENTS) {
                this.onStep();
            }
            return performance.now() * 1000;
        });
        const { clock, events } = functionsOf(library);
        // These are in no frame, since the session reads them again at each reload.
        const sources = library.pass(abi.Source, { path: library.text(PATH) });
        const read = library.functions.reader.read;
        const def = { sources, sourceCount: 1, reader: { read, user: reader }, threads: 1, clock, events, user };
        this.address = this.#c.game_create(library.pass(abi.GameDef, def));
        if (!this.address || !this.#c.game_run(this.address)) {
            throw new Error(this.address ? this.problems[0]?.message : 'out of memory');
        }
        this.#c.game_reveal(this.address, 1);
    }

    /** Both leave the world as it was if they fail. */
    restart(text: string): boolean {
        return this.#load(text, this.#c.game_restart);
    }

    reload(text: string): boolean {
        return this.#load(text, this.#c.game_reload);
    }

    #load(text: string, load: (game: number) => number): boolean {
        this.#text = text;
        const isLoaded = load(this.address) !== 0;
        this.library.rethrow();
        return isLoaded;
    }

    /** Those of the last load. */
    get problems(): Problem[] {
        return this.library.string(this.#c.game_problems(this.address)).split('\n').filter(Boolean).map(problemOf);
    }

    get world(): number {
        return this.#c.game_world(this.address);
    }

    get now(): number {
        return this.#c.ath_now(this.world);
    }

    get player(): number {
        return this.#c.game_player(this.address);
    }

    /** "witch, health 80, qi 35, burning"; empty if nobody can be played. */
    describePlayer(): string {
        const { library, address, player, world } = this;
        if (!this.#c.ath_exists(world, player)) {
            return '';
        }
        const pools = Object.entries({ health: abi.ATH_HEALTH, qi: abi.ATH_QI }).map(([name, component]) => {
            const at = this.#c.ath_get(world, player, component);
            return at ? `${name} ${Math.floor(abi.Pool.read(library, at).current)}` : '';
        });
        const name = library.string(this.#c.scn_name_of(this.#c.game_run(address), player));
        const conditions = lineFrom(library, (line) => this.#c.game_add_conditions(line, address, player));
        return [name, ...pools, conditions].filter(Boolean).join(', ');
    }

    /** Undefined while the game goes on. `words` are the goal's own, or say what the player died of. */
    get ending(): { isWon: boolean; words: () => string } | undefined {
        const ending = this.#c.game_get_ending(this.address);
        const words = (): string => lineFrom(this.library, (line) => this.#c.game_add_ending(line, this.address));
        return ending === abi.GAME_GOES_ON ? undefined : { isWon: ending === abi.GAME_WON, words };
    }

    get size(): abi.Cell {
        return this.library.receive(abi.Cell, (size) => this.#c.ath_grid_size(this.world, size));
    }

    get pace(): abi.GamePace {
        return abi.GamePace.read(this.library, this.#c.game_get_pace(this.address));
    }

    setPace(change: Partial<abi.GamePace>): void {
        abi.GamePace.write(this.library, this.#c.game_get_pace(this.address), change);
    }

    update(seconds: number): void {
        this.#c.game_update(this.address, seconds);
        this.library.rethrow();
    }

    step(): void {
        this.#c.game_step(this.address);
    }

    /** Newest first. */
    messages(most: number): (Sentence & { time: number; repeats: number })[] {
        return Array.from({ length: most }, (_, nth) => this.#c.game_get_message(this.address, nth))
            .filter(Boolean)
            .map((at) => abi.GameMessage.read(this.library, at))
            .map(({ text, tone, time, repeats }) => ({ text, tone: toneOf(tone), time, repeats }));
    }

    brushes(): Brush[] {
        const { library } = this;
        return library
            .receiveAll(abi.GameBrush, (at, capacity) => this.#c.game_list_brushes(this.address, at, capacity))
            .map((brush) => ({ ...brush, glyph: library.string(brush.glyph), tint: library.string(brush.tint) }));
    }

    paint({ kind, id }: Brush, cell: abi.Cell, radius: number): void {
        this.#at(cell, (at) =>
            this.#c.game_paint(this.address, this.library.pass(abi.GameBrush, { kind, id }), at, radius),
        );
    }

    spells(): Spell[] {
        const spells: Spell[] = [];
        for (let id; (id = this.#c.game_slot(this.address, spells.length));) {
            spells.push(this.#spell(id));
        }
        return spells;
    }

    #spell(id: number): Spell {
        return {
            id,
            name: lineFrom(this.library, (line) => this.#c.game_add_spell_name(line, this.address, id)),
            facts: lineFrom(this.library, (line) => this.#c.game_add_spell_facts(line, this.address, id)),
            needsAim: this.#c.game_needs_aim(this.address, id) !== 0,
        };
    }

    /** With no cell, at whoever is nearest. */
    cast({ id }: Spell, cell?: abi.Cell): void {
        const { library } = this;
        library.frame(() => {
            const aim = library.pass(abi.GameAim, { spell: id, cell });
            if (!cell) {
                this.#c.game_suggest_aim(this.address, id, 0, aim);
            }
            this.#c.game_cast(this.address, aim);
        });
    }

    /** The cells that a cast would reach, and what would come of it or why it would be refused. */
    foresee({ id }: Spell, cell: abi.Cell): { cells: abi.Cell[]; isRefused: boolean; text: string } {
        const { library } = this;
        const { verdict, cells, cellCount, outcome } = library.receive(abi.GameForecast, (forecast) =>
            this.#c.game_foresee(this.address, library.pass(abi.GameAim, { spell: id, cell }), forecast),
        );
        const isRefused = verdict.refusal !== 0;
        return {
            cells: cells.slice(0, cellCount),
            isRefused,
            text: isRefused ? library.string(verdict.why) : outcome.text,
        };
    }

    walk(step: abi.Cell): void {
        this.#at(step, (at) => this.#c.game_walk(this.address, at));
    }

    travel(goal: abi.Cell): void {
        this.#at(goal, (at) => this.#c.game_travel(this.address, at));
    }

    sights(cell: abi.Cell): string {
        return this.#at(cell, (at) =>
            lineFrom(this.library, (line) => this.#c.game_add_sights(line, this.address, at)),
        );
    }

    /** Why things in a cell are as they are, and then all their components. */
    inspect(cell: abi.Cell): Sentence[] {
        const { library } = this;
        const { listen } = functionsOf(library);
        const lines: Sentence[] = [];
        const user = library.lend((text, tone) => lines.push({ text: library.string(text), tone: toneOf(tone) }));
        this.#at(cell, (at) => {
            this.#c.game_why(this.address, at, 0, listen, user);
            this.#c.game_inspect_cell(this.address, at, listen, user);
        });
        library.takeBack(user);
        return lines;
    }

    /** The world as it is now, as a scenario and the new prefabs that it needs, and a list of what this could not hold. */
    export(): { text: string; leftOut: string } {
        let text = '';
        const leftOut = textFrom(this.library, (list) => {
            text = textFrom(this.library, (buffer) => {
                this.#c.game_export_scene(this.address, buffer, list);
            });
        });
        return { text, leftOut };
    }

    /** JSON Schema, with the names that the running content defines. */
    schema(): string {
        const { library } = this;
        const decoder = new TextDecoder();
        const pieces: string[] = [];
        const user = library.lend((at, size) =>
            pieces.push(decoder.decode(library.bytes.subarray(at, at + size), { stream: true })),
        );
        this.#c.schema_write_json(this.#c.ath_world_content(this.world), library.functions.write, user);
        library.takeBack(user);
        return pieces.join('');
    }

    #at<T>(cell: abi.Cell, work: (at: number) => T): T {
        return this.library.frame(() => work(this.library.pass(abi.Cell, cell)));
    }
}
