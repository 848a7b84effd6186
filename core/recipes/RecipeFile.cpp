#include "core/recipes/RecipeFile.h"

#include "core/inventory/NamedSecrets.h"
#include "core/recipes/LaunchKey.h"
#include "core/recipes/Patches.h"
#include "core/recipes/RecipeLimits.h"
#include "core/recipes/Validation.h"

#include <yaml-cpp/yaml.h>

namespace rockyard {
namespace {

void readSettings(const YamlValue& value, ComponentChoice& choice)
{
    choice.version = readText(value["version"], requireVersion);
    choice.source = readText(value["source"], requireComponentSource);
    for (const YamlValue& option : value["options"].entries()) {
        choice.options[option.key()] = option.texts().join('\n');
    }
    choice.env = readEnvironment(value["env"]);
    for (const YamlValue& patch : value["patches"].items()) {
        choice.patches << patch.text();
        checkAtLine(patch, [&] { requirePatch(choice.patches.back()); });
    }
    choice.secret = value["secret"].text();
}

ComponentChoice readComponent(const YamlValue& value, const Catalog& catalog)
{
    ComponentChoice choice{.name = value.key()};
    checkAtLine(value, [&] { requireOwnName(choice.name); });
    if (value.isMap()) {
        value.allowKeys({"kind", "version", "source", "options", "env", "patches", "secret", "editable"});
        choice.editable = value["editable"].flag();
        choice.kind = value["kind"].text();
        readSettings(value, choice);
    } else {
        choice.version = value.text();
    }
    checkAtLine(value, [&] { requireChoice(choice, catalog); });
    return choice;
}

BaseBuild readBaseBuild(const YamlValue& value)
{
    value.allowKeys({"dockerfile", "context", "target", "args"});
    return {readText(value.required("dockerfile", "docker/Dockerfile"), requireLocalPath), value["context"].text(),
            readText(value["target"], requireStageName), readEnvironment(value["args"])};
}

ComponentChoice readRocm(const YamlValue& value, const Catalog& catalog)
{
    value.allowKeys({"from", "version", "source", "options", "env", "patches", "secret"});
    ComponentChoice rocm{.name = rocmComponentName};
    if (const QString from = value["from"].text(); !from.isEmpty() && from != "base") {
        rocm.kind = from;
        readSettings(value, rocm);
        checkAtLine(value, [&] { requireChoice(rocm, catalog); });
        return rocm;
    }
    for (const YamlValue& setting : value.entries()) {
        if (setting.key() != "from" && setting.isSet()) {
            throw setting.error(tr("ROCm from the base takes no %1.").arg(setting.key()),
                                tr("Choose it with the base image's tag, or set 'ROCm from' to wheels ('from: wheels' "
                                   "in the recipe's file)."));
        }
    }
    return rocm;
}

TextMap readMirrors(const YamlValue& map)
{
    for (const YamlValue& mirror : map.entries()) {
        const QString address = mirror.text();
        checkAtLine(mirror, [&] { requireMirror(mirror.key(), address); });
    }
    return readTextMap(map);
}

TextMap readCopies(const YamlValue& map)
{
    for (const YamlValue& copy : map.entries()) {
        const QString place = copy.text();
        checkAtLine(copy, [&] { requireCopy(copy.key(), place); });
    }
    return readTextMap(map);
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

void writeOptions(YAML::Emitter& out, const TextMap& options)
{
    out << YAML::Key << "options" << YAML::Value << YAML::BeginMap;
    for (const auto& [name, value] : options.asKeyValueRange()) {
        if (value.contains('\n')) {
            writeList(out, name.toUtf8().constData(), value.split('\n'));
        } else {
            out << YAML::Key << name.toStdString() << YAML::Value << value;
        }
    }
    out << YAML::EndMap;
}

void writeChoice(YAML::Emitter& out, const char* kindKey, const ComponentChoice& choice)
{
    const bool isShort = choice.options.isEmpty() && choice.patches.isEmpty();
    out << YAML::Key << choice.name.toStdString() << YAML::Value << (isShort ? YAML::Flow : YAML::Block)
        << YAML::BeginMap;
    writeText(out, kindKey, choice.kind);
    writeText(out, "version", choice.version);
    writeText(out, "source", choice.source);
    writeText(out, "secret", choice.secret);
    if (choice.editable) {
        out << "editable" << true;
    }
    if (!choice.options.isEmpty()) {
        writeOptions(out, choice.options);
    }
    writeMap(out, "env", choice.env);
    writeList(out, "patches", choice.patches);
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

void writeLaunch(YAML::Emitter& out, const LaunchDefaults& launch)
{
    QStringList mounts;
    std::ranges::transform(launch.mounts, std::back_inserter(mounts), &Mount::toText);
    out << YAML::Key << "launch" << YAML::Value << YAML::BeginMap;
    writeText(out, "workspace", launch.workspace);
    writeText(out, "sync", launch.sync);
    writeText(out, "syncTarget", launch.syncTarget);
    writeList(out, "mounts", mounts);
    writeList(out, "ports", launch.ports);
    out << "debug" << launch.debug << "rdma" << launch.rdma;
    for (const auto& [key, isOn] : {std::pair("hostNetwork", launch.hostNetwork),
                                    {"hostIpc", launch.hostIpc},
                                    {"entrypoint", launch.entrypoint}}) {
        if (isOn) {
            out << key << true;
        }
    }
    if (launch.sharedGigabytes > 0) {
        out << "shmSize" << launch.sharedGigabytes;
    }
    writeMap(out, "limits", launch.limits);
    writeMap(out, "env", launch.env);
    writeMap(out, "secrets", launch.secrets);
    writeText(out, "workdir", launch.workdir);
    writeText(out, "setup", launch.setup);
    writeText(out, "command", launch.command);
    out << YAML::EndMap;
}

} // namespace

void checkAtLine(const YamlValue& value, const std::function<void()>& rule)
{
    try {
        rule();
    } catch (const Error& error) {
        throw value.error(error.summary(), error.advice());
    }
}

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
        const QString command = item.isMap() ? item["run"].text() : item.text();
        checkAtLine(item, [&] { refuseCredentials(command); });
        if (!item.isMap()) {
            checks.push_back({command});
            continue;
        }
        if (!item["run"].isSet()) {
            throw item.error(tr("a check is either a command, or has the keys 'run' and 'gpu'."),
                             tr("If the command has ': ' in it, put it in quotes."));
        }
        item.allowKeys({"run", "gpu", "name"});
        checks.push_back({command, item["gpu"].flag(), item["name"].text()});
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
                    "secrets", "run", "check", "launch", "mirrors", "replaces", "quickWay", "requirements", "copy"});
    file.requireFormat(1);
    Recipe recipe{.name = readText(file.required("name", "my-kernels"), requireRecipeName),
                  .description = file["description"].text(),
                  .base = file["base"].isMap()
                              ? QString()
                              : readText(file.required("base", "debian:12-slim"), requireImageReference),
                  .targets = readTexts(file["targets"], requireTarget),
                  .apt = readTexts(file["apt"], requireAptPackage),
                  .pip = readTexts(file["pip"], requirePipRequirement),
                  .env = readEnvironment(file["env"]),
                  .run = readTexts(file["run"], refuseCredentials),
                  .checks = readChecks(file["check"]),
                  .launch = readLaunch(file["launch"]),
                  .rocm = readRocm(file["rocm"], catalog),
                  .secrets = readTexts(file["secrets"], requireSecretName),
                  .mirrors = readMirrors(file["mirrors"]),
                  .replaces = readTexts(file["replaces"], requireDistribution),
                  .quickWay = file["quickWay"].text(),
                  .baseBuild = file["base"].isMap() ? readBaseBuild(file["base"]) : BaseBuild(),
                  .requirements = readTexts(file["requirements"], requireLocalPath),
                  .copy = readCopies(file["copy"])};
    for (const YamlValue& component : file["components"].entries()) {
        recipe.components.push_back(readComponent(component, catalog));
        checkAtLine(component, [&] { requireListedSecret(recipe.components.back(), recipe); });
    }
    if (const std::optional<OverlongList> list = findOverlongList(recipe)) {
        throw file[list->key].error(list->refusal.summary(), list->refusal.advice());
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
    writeText(out, "quickWay", recipe.quickWay);
    writeText(out, "base", recipe.base);
    if (const BaseBuild& own = recipe.baseBuild; !own.dockerfile.isEmpty()) {
        out << YAML::Key << "base" << YAML::Value << YAML::BeginMap;
        writeText(out, "dockerfile", own.dockerfile);
        writeText(out, "context", own.context);
        writeText(out, "target", own.target);
        writeMap(out, "args", own.args);
        out << YAML::EndMap;
    }
    if (!recipe.rocm.kind.isEmpty()) {
        writeChoice(out, "from", recipe.rocm);
    }
    writeList(out, "targets", recipe.targets);
    if (!recipe.components.empty()) {
        out << YAML::Key << "components" << YAML::Value << YAML::BeginMap;
        for (const ComponentChoice& choice : recipe.components) {
            writeChoice(out, "kind", choice);
        }
        out << YAML::EndMap;
    }
    writeList(out, "apt", recipe.apt);
    writeList(out, "requirements", recipe.requirements);
    writeList(out, "pip", recipe.pip);
    writeMap(out, "copy", recipe.copy);
    writeMap(out, "env", recipe.env);
    writeList(out, "secrets", recipe.secrets);
    writeMap(out, "mirrors", recipe.mirrors);
    writeList(out, "replaces", recipe.replaces);
    writeList(out, "run", recipe.run);
    if (!recipe.checks.empty()) {
        writeChecks(out, recipe.checks);
    }
    if (recipe.launch != LaunchDefaults()) {
        writeLaunch(out, recipe.launch);
    }
    out << YAML::EndMap;
    return QString::fromUtf8(out.c_str()) + '\n';
}

} // namespace rockyard
