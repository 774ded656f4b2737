// Keeps the world in step with the text.
import type { Schema } from './completion.js';
import { find, notify, setText } from './dom.js';
import { Editor } from './editor.js';
import { Ending } from './ending.js';
import { firstText, listExamples, readExampleFile } from './examples.js';
import { Game } from './game.js';
import { Hand } from './hand.js';
import type { Library } from './library.js';
import { Palette } from './palette.js';
import { Picture } from './picture.js';
import { scenarioOf, withScene } from './sections.js';
import { Shelf } from './shelf.js';

const PAUSE_IN_TYPING_MS = 300;

export class Playground {
    readonly game: Game;
    readonly picture: Picture;
    readonly hand: Hand;
    readonly shelf: Shelf;
    readonly ending = new Ending(() => this.restart());
    readonly #palette: Palette;
    readonly #editor: Editor;
    /** The last text that loaded. */
    #running = firstText;
    /** Whether the world is still that of another scene, since this one has not loaded yet. */
    #isStale = true;
    #schema: Schema | undefined;
    #timer = 0;

    constructor(library: Library) {
        const game = (this.game = new Game(library, firstText, readExampleFile));
        this.picture = new Picture(game, find('canvas', 'map'));
        this.#palette = new Palette(game);
        this.hand = new Hand(game, this.picture, this.#palette);
        this.shelf = new Shelf(listExamples(library), (text) => this.#open(text));
        this.#editor = new Editor(
            (text) => this.#edit(text),
            () => (this.#schema ??= JSON.parse(game.schema()) as Schema),
        );
        addEventListener('pagehide', () => this.#keepPainting());
    }

    get name(): string {
        return this.shelf.name;
    }

    get text(): string {
        return this.#editor.text;
    }

    get hasPainted(): boolean {
        return this.hand.hasPainted;
    }

    worldAsText(): string {
        const { text, leftOut } = this.game.export();
        if (leftOut) {
            notify(`The world's text leaves out ${leftOut}.`);
        }
        return withScene(this.#running, text);
    }

    capture(): void {
        this.#editor.replace(this.worldAsText());
        this.hand.hasPainted = false;
    }

    /** While the text has errors, starts again from the last that had none. */
    restart(): void {
        this.hand.hasPainted = false;
        if (!this.#load(true, 'Restarted.') && this.game.restart(this.#running)) {
            this.ending.forget();
            this.#refresh();
        }
    }

    #open(text: string): void {
        this.#keepPainting();
        this.#editor.open(text);
        this.#isStale = true;
        this.picture.fit();
        this.game.setPace({ isPaused: false });
        this.#load(true, 'Edits apply as you type.');
    }

    #edit(text: string): void {
        this.shelf.saveEdit(text);
        clearTimeout(this.#timer);
        this.#timer = window.setTimeout(() => this.#apply(), PAUSE_IN_TYPING_MS);
    }

    // Rules change under a running world. The map, the cast and the steps say how it begins, so it must begin again.
    #apply(): void {
        if (this.#isStale || scenarioOf(this.text) !== scenarioOf(this.#running)) {
            this.#load(true, 'Restarted with the new scenario.');
        } else {
            this.#load(false, 'Applied to the running world.');
        }
    }

    #load(restarts: boolean, success: string): boolean {
        const { game, text } = this;
        clearTimeout(this.#timer);
        const painting = restarts && this.hasPainted ? this.worldAsText() : undefined;
        const isLoaded = restarts ? game.restart(text) : game.reload(text);
        const status = find('span', 'status');
        status.className = isLoaded ? 'help' : 'harm';
        setText(status, isLoaded ? success : 'Not applied. The world runs on as it was.');
        this.#editor.showProblems(game.problems);
        if (isLoaded) {
            this.#running = text;
            this.#isStale = false;
            this.#keep(painting);
        }
        if (isLoaded && restarts) {
            this.ending.forget();
        }
        if (isLoaded || this.#isStale) {
            this.#refresh();
        }
        return isLoaded;
    }

    #keepPainting(): void {
        this.#keep(this.hasPainted ? this.worldAsText() : undefined);
    }

    #keep(painting: string | undefined): void {
        if (painting) {
            this.shelf.savePainting(this.name, painting);
            this.hand.hasPainted = false;
        }
    }

    #refresh(): void {
        this.#schema = undefined;
        this.picture.reset();
        this.hand.letGo();
        this.#palette.rebuild();
        find('div', 'inspector').hidden = true;
        find('section', 'world').classList.toggle('mapless', !this.game.size.x);
    }
}
