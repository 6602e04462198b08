// Runs Khronos's validator on each file that is named, and prints a JSON list of each file's first error, or "".
const fs = require("fs");
const validator = require("gltf-validator");

const ERROR = 0;
// The buffers and images do not exist, since a merge does not touch them.
const OPTIONS = {ignoredIssues: ["IO_ERROR"]};

async function firstError(file) {
    try {
        const report = await validator.validateString(fs.readFileSync(file, "utf8"), OPTIONS);
        const error = report.issues.messages.find(message => message.severity === ERROR);
        return error ? `${error.code}: ${error.pointer}: ${error.message}` : "";
    } catch (error) {
        return String(error);
    }
}

Promise.all(process.argv.slice(2).map(firstError)).then(errors => console.log(JSON.stringify(errors)));
