// Tells the agent the month, since every sowing date depends on it.
const additionalContext = `It is ${new Date().toLocaleString("en", { month: "long" })} on the plot.`;
console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } }));
