/**
 * What the owner's page asks, and what it is told.
 * Generated from vttbridge/server/owner/frames.py by `python -m scripts.generate`.
 */

/**
 * @typedef {object} Greeting
 * @property {"welcome"} type
 * @property {string} version
 * @property {Array<"install" | "practise" | "stop" | "phones">} offers
 * @property {Module | null} module
 * @property {Array<Preset>} presets
 * @property {number} kept_days
 */

/**
 * @typedef {object} Module
 * @property {string} folder
 * @property {string} version
 */

/**
 * @typedef {object} Preset
 * @property {string} name
 * @property {Array<string>} handout
 */

/**
 * @typedef {object} TablePage
 * @property {number} total
 * @property {number} in_play
 * @property {number} matches
 * @property {number} page
 * @property {number} pages
 * @property {Array<TableRow>} tables
 * @property {TableRow | null} also
 * @property {boolean} phones
 * @property {Array<string>} nearby
 * @property {string | null} backup_failure
 */

/**
 * @typedef {object} TableRow
 * @property {number} id
 * @property {string} name
 * @property {string | null} world
 * @property {string | null} former_world
 * @property {boolean} paired
 * @property {boolean} suspended
 * @property {Connected} connected
 * @property {Play | null} play
 * @property {boolean} damaged
 * @property {Shelved | null} last_sound
 */

/**
 * @typedef {object} Connected
 * @property {number} tabletops
 * @property {number} consoles
 * @property {number} viewers
 */

/**
 * @typedef {object} Play
 * @property {string} rules
 * @property {"shown" | "hidden"} npc_hp
 * @property {boolean} has_creatures
 * @property {Array<Fallen>} down
 * @property {number} more_down
 */

/**
 * @typedef {object} Fallen
 * @property {string} name
 * @property {"up" | "dying" | "stable" | "knocked_out" | "dead"} status
 */

/**
 * @typedef {object} Shelved
 * @property {string} file
 * @property {"daily" | "format" | "deleted" | "replaced" | "sound" | "partial"} reason
 * @property {string} taken
 * @property {string | null} table
 */

/**
 * @typedef {object} KeyPair
 * @property {string} gm
 * @property {string} viewer
 */

/**
 * @typedef {object} Downloaded
 * @property {Array<string>} damaged
 */

/**
 * @typedef {object} Shelf
 * @property {Array<Shelved>} backups
 */

/**
 * @typedef {object} Contents
 * @property {Array<SavedTable>} tables
 * @property {number} more
 */

/**
 * @typedef {object} SavedTable
 * @property {string} name
 * @property {number | null} last_played
 */

/**
 * @typedef {object} BroughtBack
 * @property {number} lost_entries
 * @property {boolean} needs_links
 */

/**
 * @typedef {object} Link
 * @property {string} link
 */

/**
 * @typedef {object} Ping
 * @property {"ping"} type
 */

/**
 * @typedef {object} ListTables
 * @property {"list"} type
 * @property {string} search
 * @property {boolean} in_play
 * @property {number} page
 * @property {string} also
 */

/**
 * @typedef {object} Create
 * @property {"create"} type
 * @property {string} name
 * @property {string} rules
 */

/**
 * @typedef {object} GetKeys
 * @property {"keys"} type
 * @property {string} table
 * @property {number} table_id
 */

/**
 * @typedef {object} Revoke
 * @property {"revoke"} type
 * @property {string} table
 * @property {number} table_id
 * @property {"gm" | "viewer"} access
 */

/**
 * @typedef {object} SetNpcHp
 * @property {"npc_hp"} type
 * @property {string} table
 * @property {number} table_id
 * @property {"shown" | "hidden"} value
 */

/**
 * @typedef {object} Suspend
 * @property {"suspend"} type
 * @property {string} table
 * @property {number} table_id
 * @property {boolean} suspended
 */

/**
 * @typedef {object} Rebind
 * @property {"rebind"} type
 * @property {string} table
 * @property {number} table_id
 * @property {string} [world]
 */

/**
 * @typedef {object} Delete
 * @property {"delete"} type
 * @property {string} table
 * @property {number} table_id
 */

/**
 * @typedef {object} Download
 * @property {"backup"} type
 * @property {string} id
 */

/**
 * @typedef {object} ListBackups
 * @property {"backups"} type
 */

/**
 * @typedef {object} Upload
 * @property {"upload"} type
 * @property {number} size
 * @property {number} offset
 * @property {string} base64
 */

/**
 * @typedef {object} LookInto
 * @property {"look_into"} type
 * @property {string | null} file
 * @property {string} search
 */

/**
 * @typedef {object} BringBack
 * @property {"bring_back"} type
 * @property {string | null} file
 * @property {string} table
 * @property {number | null} replaces
 */

/**
 * @typedef {object} Install
 * @property {"install"} type
 * @property {string} folder
 */

/**
 * @typedef {object} Practise
 * @property {"practise"} type
 */

/**
 * @typedef {object} Stop
 * @property {"stop"} type
 */

/**
 * @typedef {object} WelcomePhones
 * @property {"phones"} type
 * @property {boolean} welcome
 */

/** @typedef {Ping | ListTables | Create | GetKeys | Revoke | SetNpcHp | Suspend | Rebind | Delete | Download | ListBackups | Upload | LookInto | BringBack | Install | Practise | Stop | WelcomePhones} Request */

/**
 * @typedef {object} Answers
 * @property {object} ping
 * @property {TablePage} list
 * @property {object} create
 * @property {KeyPair} keys
 * @property {object} revoke
 * @property {object} npc_hp
 * @property {object} suspend
 * @property {object} rebind
 * @property {object} delete
 * @property {Downloaded} backup
 * @property {Shelf} backups
 * @property {object} upload
 * @property {Contents} look_into
 * @property {BroughtBack} bring_back
 * @property {Module} install
 * @property {Link} practise
 * @property {object} stop
 * @property {object} phones
 */

export {};
