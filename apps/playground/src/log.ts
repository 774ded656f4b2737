// What has happened, newest first.
import { element, find } from './dom.js';
import type { Game } from './game.js';

const MOST_SHOWN = 80;

export class Log {
    #shown = '';

    update(game: Game): void {
        // A repeated message keeps its place but takes the new time.
        const messages = game.messages(MOST_SHOWN).sort((a, b) => b.time - a.time);
        const all = JSON.stringify(messages);
        if (all !== this.#shown) {
            this.#shown = all;
            const rows = messages.map(({ text, tone, time, repeats }) =>
                element(
                    'li',
                    { className: tone },
                    element('time', {}, `${time.toFixed(1)}s `),
                    text,
                    repeats > 1 ? ` ×${repeats}` : '',
                ),
            );
            find('ol', 'log').replaceChildren(...rows);
        }
    }
}
