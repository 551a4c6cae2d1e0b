// The page imports library.js itself, since some web servers do not know that .mjs is JavaScript.
export {default, MapgenError} from './library.js';
