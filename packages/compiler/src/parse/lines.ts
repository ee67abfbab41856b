export { Lines } from "@skillpress/model/markdown/lines";
