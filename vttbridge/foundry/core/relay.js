/** Messages between browsers, over Foundry's socket. Every player's browser can read them. */

/**
 * @typedef {object} Messages
 * @property {Record<string, never>} ask A browser wants to hear the state of the link.
 * @property {{connected: boolean}} status
 * @property {{id: string, text: string, selected: string[], prompt?: string}} command
 * @property {Record<string, never>} viewing A player has gone to another scene.
 * @property {{to?: string | null, message: string}} refused
 */

const CHANNEL = "module.vttbridge";

/**
 * Reaches every browser but this one.
 * @template {keyof Messages} T
 * @param {T} type
 * @param {Messages[T]} body
 */
export function broadcast(type, body) {
  game.socket.emit(CHANNEL, { type, body });
}

/**
 * The sender is the one whom Foundry's server names. Nothing in a body proves who sent it.
 * @template {keyof Messages} T
 * @param {T} type
 * @param {(body: Messages[T], sender: User) => void} handle
 */
export function onBroadcast(type, handle) {
  game.socket.on(CHANNEL, (message, senderId) => {
    const sender = game.users.get(senderId);
    if (sender && message?.type === type && message.body) handle(message.body, sender);
  });
}
