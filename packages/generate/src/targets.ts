export { TARGETS, type Target } from "@skillpress/model/hosts/targets";
