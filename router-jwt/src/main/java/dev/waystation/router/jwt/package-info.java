/** Checks the JSON Web Tokens of a game's login service: see {@link dev.waystation.router.jwt.JwtVerifier}. */
@NullMarked
package dev.waystation.router.jwt;

import org.jspecify.annotations.NullMarked;
