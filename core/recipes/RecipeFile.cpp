#include "core/recipes/RecipeFile.h"

#include "core/recipes/Validation.h"

#include <yaml-cpp/yaml.h>

namespace rockyard {
namespace {

template <class Rule>
void checkAtLine(const YamlValue& value, Rule rule)
{
    try {
        rule();
    } catch (const Error& error) {
        throw value.error(error.summary(), error.advice());
    }
}

// These keys are part of the format, and ignoring one would build something other than what was asked for.
void refuseUnsupported(const YamlValue& value, const QString& feature, const QString& advice)
{
    if (!value.items().empty()) {
        throw value.error(QString("this version of Rockyard does not support %1.").arg(feature), advice);
    }
}

ComponentChoice readComponent(const YamlValue& value, const Catalog& catalog)
{
    ComponentChoice choice{.name = value.key()};
    if (value.isMap()) {
        value.allowKeys({"kind", "version", "source", "options", "env", "patches", "editable"});
        refuseUnsupported(value["patches"], "patches", "Commit them to a branch, and name that as the version.");
        if (value["editable"].flag()) {
            refuseUnsupported(value["editable"], "editable components", "Remove the key to install it normally.");
        }
        choice.kind = value["kind"].text();
        choice.version = readText(value["version"], requireVersion);
        choice.source = readText(value["source"], requireSource);
        choice.options = readTextMap(value["options"]);
        choice.env = readEnvironment(value["env"]);
    } else {
        choice.version = value.text();
    }
    checkAtLine(value, [&] { requireChoice(choice, catalog); });
    return choice;
}

LaunchDefaults readLaunch(const YamlValue& value)
{
    value.allowKeys({"workspace", "ports", "debug", "rdma"});
    LaunchDefaults launch{
        readText(value["workspace"], requireWorkspace), {}, value["debug"].flag(), value["rdma"].flag()};
    for (const YamlValue& port : value["ports"].items()) {
        launch.ports << port.text().toInt();
        if (launch.ports.back() < 1 || launch.ports.back() > 65535) {
            throw port.error(QString("'%1' is not a port.").arg(port.text()), "Give a number from 1 to 65535.");
        }
    }
    return launch;
}

void readRocm(const YamlValue& value)
{
    value.allowKeys({"from", "version", "options"});
    if (value["from"].text() != "base") {
        refuseUnsupported(value["from"], "ROCm from anywhere but the base",
                          "Write 'from: base', and choose a base with ROCm or tick the hip component.");
    }
    for (const char* key : {"version", "options"}) {
        if (value[key].isSet()) {
            throw value[key].error(QString("ROCm from the base takes no %1.").arg(key),
                                   "Choose it with the base's tag.");
        }
    }
}

// Quoted throughout, so that no reader takes a version for a number.
YAML::Emitter& operator<<(YAML::Emitter& out, const QString& text)
{
    return out << YAML::DoubleQuoted << text.toStdString();
}

void writeText(YAML::Emitter& out, const char* key, const QString& text)
{
    if (!text.isEmpty()) {
        out << YAML::Key << key << YAML::Value << text;
    }
}

template <class List>
void writeList(YAML::Emitter& out, const char* key, const List& items)
{
    if (!items.isEmpty()) {
        out << YAML::Key << key << YAML::Value << YAML::BeginSeq;
        for (const auto& item : items) {
            out << item;
        }
        out << YAML::EndSeq;
    }
}

void writeMap(YAML::Emitter& out, const char* key, const TextMap& map)
{
    if (!map.isEmpty()) {
        out << YAML::Key << key << YAML::Value << YAML::BeginMap;
        for (const auto& [name, value] : map.asKeyValueRange()) {
            out << YAML::Key << name.toStdString() << YAML::Value << value;
        }
        out << YAML::EndMap;
    }
}

void writeComponents(YAML::Emitter& out, const std::vector<ComponentChoice>& components)
{
    out << YAML::Key << "components" << YAML::Value << YAML::BeginMap;
    for (const ComponentChoice& choice : components) {
        out << YAML::Key << choice.name.toStdString() << YAML::Value << YAML::Flow << YAML::BeginMap;
        writeText(out, "kind", choice.kind);
        writeText(out, "version", choice.version);
        writeText(out, "source", choice.source);
        writeMap(out, "options", choice.options);
        writeMap(out, "env", choice.env);
        out << YAML::EndMap;
    }
    out << YAML::EndMap;
}

void writeChecks(YAML::Emitter& out, const std::vector<Check>& checks)
{
    out << YAML::Key << "check" << YAML::Value << YAML::BeginSeq;
    for (const Check& check : checks) {
        if (check.needsGpu || !check.name.isEmpty()) {
            out << YAML::BeginMap;
            writeText(out, "name", check.name);
            out << "run" << check.command << "gpu" << check.needsGpu << YAML::EndMap;
        } else {
            out << check.command;
        }
    }
    out << YAML::EndSeq;
}

} // namespace

QString readText(const YamlValue& value, TextRule rule)
{
    const QString text = value.text().trimmed();
    checkAtLine(value, [&] { rule(text); });
    return text;
}

QStringList readTexts(const YamlValue& list, TextRule rule)
{
    QStringList texts;
    for (const YamlValue& item : list.items()) {
        texts << readText(item, rule);
    }
    return texts;
}

TextMap readTextMap(const YamlValue& map)
{
    TextMap texts;
    for (const YamlValue& entry : map.entries()) {
        texts[entry.key()] = entry.text();
    }
    return texts;
}

TextMap readEnvironment(const YamlValue& map)
{
    for (const YamlValue& entry : map.entries()) {
        const QString value = entry.text();
        checkAtLine(entry, [&] { requireVariable(entry.key(), value); });
    }
    return readTextMap(map);
}

std::vector<Check> readChecks(const YamlValue& list)
{
    std::vector<Check> checks;
    for (const YamlValue& item : list.items()) {
        if (!item.isMap()) {
            checks.push_back({item.text()});
            continue;
        }
        if (!item["run"].isSet()) {
            throw item.error("a check is either a command, or has the keys 'run' and 'gpu'.",
                             "If the command has ': ' in it, put it in quotes.");
        }
        item.allowKeys({"run", "gpu", "name"});
        checks.push_back({item["run"].text(), item["gpu"].flag(), item["name"].text()});
    }
    return checks;
}

Recipe readRecipe(const QString& text, const QString& origin, const Catalog& catalog)
{
    const YamlValue file = YamlValue::parse(text, origin);
    // A newer format may have keys that we don't know, so its number is the better complaint.
    if (file["format"].isSet()) {
        file.requireFormat(1);
    }
    file.allowKeys({"format", "name", "description", "base", "rocm", "targets", "components", "apt", "pip", "env",
                    "secrets", "run", "check", "launch"});
    file.requireFormat(1);
    readRocm(file["rocm"]);
    refuseUnsupported(file["secrets"], "secrets", "Use sources that the host can read without a login.");
    Recipe recipe{.name = readText(file.required("name", "my-kernels"), requireRecipeName),
                  .description = file["description"].text(),
                  .base = readText(file.required("base", "debian:12-slim"), requireImageReference),
                  .targets = readTexts(file["targets"], requireTarget),
                  .apt = readTexts(file["apt"], requireAptPackage),
                  .pip = readTexts(file["pip"], requirePipRequirement),
                  .env = readEnvironment(file["env"]),
                  .run = readTexts(file["run"], refuseCredentials),
                  .checks = readChecks(file["check"]),
                  .launch = readLaunch(file["launch"])};
    for (const YamlValue& component : file["components"].entries()) {
        recipe.components.push_back(readComponent(component, catalog));
    }
    checkAtLine(file["components"], [&] { requireRecipe(recipe, catalog); });
    return recipe;
}

QString writeRecipe(const Recipe& recipe)
{
    YAML::Emitter out;
    out << YAML::BeginMap << "format" << 1;
    writeText(out, "name", recipe.name);
    writeText(out, "description", recipe.description);
    writeText(out, "base", recipe.base);
    writeList(out, "targets", recipe.targets);
    if (!recipe.components.empty()) {
        writeComponents(out, recipe.components);
    }
    writeList(out, "apt", recipe.apt);
    writeList(out, "pip", recipe.pip);
    writeMap(out, "env", recipe.env);
    writeList(out, "run", recipe.run);
    if (!recipe.checks.empty()) {
        writeChecks(out, recipe.checks);
    }
    if (recipe.launch != LaunchDefaults()) {
        out << YAML::Key << "launch" << YAML::Value << YAML::BeginMap;
        writeText(out, "workspace", recipe.launch.workspace);
        writeList(out, "ports", recipe.launch.ports);
        out << "debug" << recipe.launch.debug << "rdma" << recipe.launch.rdma << YAML::EndMap;
    }
    out << YAML::EndMap;
    return QString::fromUtf8(out.c_str()) + '\n';
}

} // namespace rockyard
