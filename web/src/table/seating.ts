// Where each seat is drawn. The viewer sits at the bottom, in every language.

import type { play } from "../engine/messages";

/** The other seats along each edge: the sides from the top down, and the top from the left. */
export interface Edges {
  left: number[];
  top: number[];
  right: number[];
}

/** How many places to the viewer's right a seat is. */
function placesRight(info: play.TableInfo, viewer: number, seat: number): number {
  const seats = info.names.length;
  const onward = (seat - viewer + seats) % seats;
  return info.direction === "clockwise" ? (seats - onward) % seats : onward;
}

/** Shares the other seats out among the left, the top and the right. */
export function edgesOf(info: play.TableInfo, viewer: number): Edges {
  const others = info.names
    .map((_, seat) => seat)
    .filter((seat) => seat !== viewer)
    .sort((a, b) => placesRight(info, viewer, a) - placesRight(info, viewer, b));
  const side = others.length === 4 ? 1 : Math.min(4, Math.floor(others.length / 2));
  return {
    right: others.slice(0, side).reverse(),
    top: others.slice(side, others.length - side).reverse(),
    left: others.slice(others.length - side),
  };
}

/** The way from the middle of the table to a seat, as a unit vector with y downwards. */
export function directionOf(info: play.TableInfo, viewer: number, seat: number) {
  const angle = (2 * Math.PI * placesRight(info, viewer, seat)) / info.names.length;
  return { x: Math.sin(angle), y: Math.cos(angle) };
}

/** The team of a seat. */
export function teamOf(info: play.TableInfo, seat: number): number {
  return info.teams.findIndex((team) => team.seats.includes(seat));
}

/** Whether any two seats score together. */
export function hasPartners(info: play.TableInfo): boolean {
  return info.teams.length < info.names.length;
}
