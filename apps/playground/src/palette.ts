// The buttons for brushes and spells, and which of them is in hand.
import { element, find } from './dom.js';
import type { Brush, Game, Spell } from './game.js';
import { abi } from './library.js';

export type Tool = { name: string; hint: string } & (
    { kind: 'look' | 'walk' } | { kind: 'brush'; brush: Brush } | { kind: 'spell'; spell: Spell }
);

const LOOK: Tool = {
    kind: 'look',
    name: 'look',
    hint: 'Click a cell to see what is there, and why. Drag to move the map.',
};
const WALK: Tool = {
    kind: 'walk',
    name: 'walk',
    hint: 'Click where to go, or use the arrow keys. Walk into things to use them.',
};
const GROUPS = new Map([
    [abi.GAME_PREFAB, 'Things'],
    [abi.GAME_FLOOR, 'Floors'],
    [abi.GAME_SUBSTANCE, 'Turn into'],
]);

const brushTool = (brush: Brush): Tool & { brush: Brush } => ({
    kind: 'brush',
    brush,
    name: `brush ${brush.kind} ${brush.label}`,
    hint: `Drag on the map to paint: ${brush.label}.`,
});

const spellTool = (spell: Spell): Tool => ({
    kind: 'spell',
    spell,
    name: `spell ${spell.name}`,
    hint: `Click the map to cast ${spell.name}${spell.facts && ` (${spell.facts})`}.`,
});

export class Palette {
    tool: Tool = LOOK;
    readonly #more = element('select', { ariaLabel: 'More brushes' });
    readonly #size = find('select', 'size');
    #tools = new Map<string, Tool>();
    #buttons = new Map<string, HTMLElement>();
    #wanted = `brush ${abi.GAME_FIRE} fire`;

    constructor(readonly game: Game) {
        this.#more.addEventListener('change', () => this.#choose(this.#more.value));
    }

    get radius(): number {
        return this.tool.kind === 'brush' ? this.#size.selectedIndex : 0;
    }

    /** After a load, which makes ids stale. The tool in hand is found again by its name. */
    rebuild(): void {
        const brushes = this.game.brushes().map(brushTool);
        const spells = this.game.spells();
        this.#tools = new Map([LOOK, WALK, ...brushes, ...spells.map(spellTool)].map((tool) => [tool.name, tool]));
        this.#buttons.clear();
        const groups = [...GROUPS].map(([kind, label]) => {
            const members = brushes.filter(({ brush }) => brush.kind === kind);
            return element('optgroup', { label }, ...members.map(({ brush, name }) => new Option(brush.label, name)));
        });
        this.#more.replaceChildren(element('option', { value: '', hidden: true }, 'more…'), ...groups);
        find('div', 'brushes').replaceChildren(
            this.#button(LOOK, 'look'),
            ...brushes.filter(({ brush }) => !GROUPS.has(brush.kind)).map((tool) => this.#brushButton(tool)),
            this.#more,
        );
        find('div', 'spells').replaceChildren(
            ...spells.map((spell) => this.#spellButton(spell)),
            ...(this.game.player && this.game.size.x ? [this.#button(WALK, 'walk')] : []),
        );
        this.#choose(this.#wanted);
    }

    #button({ name, hint }: Tool, ...label: (Node | string)[]): HTMLElement {
        const button = element('button', { title: hint, onclick: () => this.#choose(name) }, ...label);
        this.#buttons.set(name, button);
        return button;
    }

    #brushButton(tool: Tool & { brush: Brush }): HTMLElement {
        const glyph = element('b', { ariaHidden: 'true' }, tool.brush.glyph);
        glyph.style.color = `color-mix(in srgb, ${tool.brush.tint} 75%, white)`;
        return this.#button(tool, glyph, tool.brush.label);
    }

    #spellButton(spell: Spell): HTMLElement {
        return spell.needsAim && this.game.size.x
            ? this.#button(spellTool(spell), spell.name)
            : element('button', { title: spell.facts, onclick: () => this.game.cast(spell) }, spell.name);
    }

    #choose(name: string): void {
        this.#wanted = name;
        this.tool = this.#tools.get(name) ?? LOOK;
        this.#buttons.forEach((button, own) => (button.ariaPressed = String(own === this.tool.name)));
        const isInMenu = this.tool.kind === 'brush' && GROUPS.has(this.tool.brush.kind);
        this.#more.value = isInMenu ? name : '';
        this.#more.classList.toggle('chosen', isInMenu);
    }
}
