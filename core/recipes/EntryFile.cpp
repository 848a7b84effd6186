#include "core/recipes/EntryFile.h"

#include "core/base/Text.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Validation.h"

namespace rockyard {
namespace {

qsizetype readOneOf(const YamlValue& value, const QStringList& words)
{
    if (!words.contains(value.text())) {
        throw value.error(tr("'%1' can't be '%2'.").arg(value.key(), value.text()), suggestion(value.text(), words));
    }
    return words.indexOf(value.text());
}

int readCount(const YamlValue& value)
{
    if (value.text().toInt() < 1) {
        throw value.error(tr("'%1' needs a whole number above 0.").arg(value.key()), tr("Correct it."));
    }
    return value.text().toInt();
}

QStringList readCommands(const YamlValue& list)
{
    return readTexts(list, refuseCredentials);
}

QStringList readFeatures(const YamlValue& list)
{
    return readTexts(list, requireFeature);
}

TextMap readRequirements(const YamlValue& map)
{
    for (const YamlValue& feature : map.entries()) {
        checkAtLine(feature, [&] { requireFeature(feature.key()); });
    }
    return readTextMap(map);
}

Releases readReleases(const YamlValue& value)
{
    value.allowKeys({"url", "match"});
    return {value["url"].text(), value["match"].pattern().pattern()};
}

Refusal readRefusal(const YamlValue& value)
{
    value.allowKeys({"problem", "advice"});
    return {value["problem"].text().trimmed(), value["advice"].text().trimmed()};
}

void requirePathInRepository(const QString& path)
{
    static const QRegularExpression form(R"(\A[\w.][\w./+@-]*\z)");
    if (!path.contains(form)) {
        throw Error(tr("'%1' is not a path in a repository.").arg(path), tr("Write it as in docker/Dockerfile."));
    }
}

std::vector<UpstreamFiles> readUpstreamFiles(const YamlValue& list)
{
    std::vector<UpstreamFiles> all;
    for (const YamlValue& each : list.items()) {
        each.allowKeys({"repository", "commit", "files"});
        const YamlValue commit = each.required("commit", "the 40 digits of its hash");
        if (!isWholeCommit(commit.text())) {
            throw commit.error(tr("'%1' is not a whole commit.").arg(commit.text()), tr("Give all 40 digits."));
        }
        all.push_back({readText(each.required("repository", "https://example.org/ops"), requireSource), commit.text(),
                       each.required("files", "[setup.py]").texts()});
    }
    return all;
}

QMap<QString, Pin> readPins(const YamlValue& map)
{
    QMap<QString, Pin> pins;
    for (const YamlValue& pin : map.entries()) {
        pin.allowKeys({"file", "match"});
        const QRegularExpression match = pin.required("match", "'flydsl==([0-9.]+)'").pattern();
        if (match.captureCount() == 0) {
            throw pin.error(tr("The match for %1 has no group.").arg(pin.key()),
                            tr("Put parentheses around the part that matches the version."));
        }
        pins[pin.key()] = {readTexts(pin.required("file", "setup.py"), requirePathInRepository), match.pattern()};
    }
    return pins;
}

std::vector<Switch> readSwitches(const YamlValue& groups)
{
    std::vector<Switch> switches;
    QStringList names;
    for (const YamlValue& group : groups.entries()) {
        for (const YamlValue& each : group.entries()) {
            switches.push_back({each.key(), group.key(), each.texts()});
            names << each.key();
        }
    }
    for (const Switch& each : switches) {
        for (const QString& need : each.needs) {
            if (!names.contains(need)) {
                throw groups.error(tr("%1 needs %2, which is not one of the switches.").arg(each.name, need),
                                   suggestion(need, names));
            }
        }
    }
    return switches;
}

EntryOption readOption(const YamlValue& value)
{
    value.allowKeys({"default", "help", "type", "choices", "switches"});
    EntryOption option{.name = value.key(),
                       .help = value["help"].text(),
                       .choices = value["choices"].texts(),
                       .switches = readSwitches(value["switches"])};
    if (!option.switches.empty()) {
        option.type = EntryOption::Type::List;
    } else if (value["type"].isSet()) {
        option.type = static_cast<EntryOption::Type>(readOneOf(value["type"], {"text", "flag", "list"}));
    }
    option.defaultValue = value["default"].texts().join('\n');
    if (option.type == EntryOption::Type::Flag) {
        option.defaultValue = value["default"].flag() ? "true" : "false";
    }
    return option;
}

// A bare value for an option that is there already changes only its default.
EntryEdit readOptions(const YamlValue& map)
{
    std::vector<std::pair<EntryOption, bool>> options;
    for (const YamlValue& value : map.entries()) {
        options.emplace_back(value.isMap() ? readOption(value) : EntryOption{value.key(), value.texts().join('\n')},
                             value.isMap());
    }
    return [options](CatalogEntry& entry) {
        for (const auto& [option, isWhole] : options) {
            const auto known = std::ranges::find(entry.options, option.name, &EntryOption::name);
            if (known == entry.options.end()) {
                entry.options.push_back(option);
            } else if (isWhole) {
                *known = option;
            } else {
                known->defaultValue = option.defaultValue;
            }
        }
    };
}

using KeyReader = std::function<EntryEdit(const YamlValue&)>;

template <class Value, class Read>
KeyReader keyFor(Value CatalogEntry::* member, Read read)
{
    return [member, read](const YamlValue& yaml) -> EntryEdit {
        return [member, value = Value(std::invoke(read, yaml))](CatalogEntry& entry) {
            if constexpr (std::is_same_v<Value, TextMap>) {
                (entry.*member).insert(value);
            } else {
                entry.*member = value;
            }
        };
    };
}

const QMap<QString, KeyReader>& keyReaders()
{
    using Entry = CatalogEntry;
    const auto text = [](const YamlValue& value) { return value.text().trimmed(); };
    const auto level = [](const YamlValue& value) {
        readOneOf(value, {"real", "stand-in", "read"});
        return value.text();
    };
    const auto wheels = [](const YamlValue& value) {
        return static_cast<Entry::Wheels>(readOneOf(value, {"false", "true", "no-deps"}));
    };
    static const QMap<QString, KeyReader> readers{
        {"group", keyFor(&Entry::group, text)},
        {"description", keyFor(&Entry::description, text)},
        {"docs", keyFor(&Entry::docs, text)},
        {"verified", keyFor(&Entry::verified, level)},
        {"verifiedNote", keyFor(&Entry::verifiedNote, text)},
        {"readAgainst", keyFor(&Entry::readAgainst, readUpstreamFiles)},
        {"source", keyFor(&Entry::source, text)},
        {"tagPrefix", keyFor(&Entry::tagPrefix, text)},
        {"versions", keyFor(&Entry::versions, [](const YamlValue& list) { return readTexts(list, requireVersion); })},
        {"releases", keyFor(&Entry::releases, readReleases)},
        {"options", readOptions},
        {"needs", keyFor(&Entry::needs, readTextMap)},
        {"after", keyFor(&Entry::after, &YamlValue::texts)},
        {"follows", keyFor(&Entry::follows, text)},
        {"pins", keyFor(&Entry::pins, readPins)},
        {"requires", keyFor(&Entry::requirements, readRequirements)},
        {"provides", keyFor(&Entry::provides, readFeatures)},
        {"prefers", keyFor(&Entry::prefers, readFeatures)},
        {"targets", keyFor(&Entry::targets, &YamlValue::texts)},
        {"note", keyFor(&Entry::note, text)},
        {"diskGigabytes", keyFor(&Entry::diskGigabytes, readCount)},
        {"refuse", keyFor(&Entry::refusal, readRefusal)},
        {"buildPackages", keyFor(&Entry::buildPackages, readPackageNeeds)},
        {"setUp", keyFor(&Entry::setUp, readCommands)},
        {"fetch", keyFor(&Entry::fetch, &YamlValue::flag)},
        {"submodules", keyFor(&Entry::submodules, &YamlValue::flag)},
        {"folder",
         keyFor(&Entry::folder, [](const YamlValue& path) { return readText(path, requirePathInRepository); })},
        {"sourcePackages", keyFor(&Entry::sourcePackages, readPackageNeeds)},
        {"prepare", keyFor(&Entry::prepare, readCommands)},
        {"build", keyFor(&Entry::build, readCommands)},
        {"preview", keyFor(&Entry::preview, readCommands)},
        {"buildEnv", keyFor(&Entry::buildEnv, readEnvironment)},
        {"gigabytesPerJob", keyFor(&Entry::gigabytesPerJob, readCount)},
        {"compilerCache", keyFor(&Entry::compilerCache, &YamlValue::flag)},
        {"packages", keyFor(&Entry::packages, readPackageNeeds)},
        {"env", keyFor(&Entry::env, readEnvironment)},
        {"uninstall", keyFor(&Entry::uninstall, readCommands)},
        {"wheels", keyFor(&Entry::wheels, wheels)},
        {"install", keyFor(&Entry::install, readCommands)},
        {"shared", keyFor(&Entry::shared, &YamlValue::flag)},
        {"buildOnly", keyFor(&Entry::buildOnly, &YamlValue::flag)},
        {"check", keyFor(&Entry::checks, readChecks)},
        {"versionCommand", keyFor(&Entry::versionCommand, text)},
        {"warningCommand", keyFor(&Entry::warningCommand, text)},
        {"distribution", keyFor(&Entry::distribution, text)}};
    return readers;
}

std::vector<EntryEdit> readEdits(const YamlValue& map, const QStringList& otherKeys)
{
    map.allowKeys(otherKeys + keyReaders().keys());
    std::vector<EntryEdit> edits;
    for (const YamlValue& value : map.entries()) {
        if (!otherKeys.contains(value.key())) {
            edits.push_back(keyReaders()[value.key()](value));
        }
    }
    return edits;
}

Conditions readConditions(const YamlValue& map)
{
    static const QStringList facts{"version", "source", "targets", "rocm.from", "rocm.version", "python"};
    Conditions conditions;
    for (const YamlValue& condition : map.entries()) {
        const QString& fact = condition.key();
        if (!facts.contains(fact) && !fact.startsWith("option.") && !fact.startsWith("with.")) {
            throw condition.error(tr("'%1' is not a fact that a variant can ask about.").arg(fact),
                                  suggestion(fact, facts + QStringList{"option.NAME", "with.NAME"}));
        }
        conditions[fact] = QRegularExpression(QRegularExpression::anchoredPattern(condition.pattern().pattern()),
                                              QRegularExpression::DotMatchesEverythingOption);
    }
    return conditions;
}

} // namespace

std::vector<PackageNeed> readPackageNeeds(const YamlValue& list)
{
    std::vector<PackageNeed> needs;
    for (const YamlValue& need : list.items()) {
        need.allowKeys({"unless", "install"});
        needs.push_back(
            {need["unless"].text().trimmed(), readTexts(need.required("install", "[git]"), requireAptPackage)});
    }
    return needs;
}

CatalogEntry readCatalogEntry(const YamlValue& file, CatalogEntry entry)
{
    file.requireFormat(1);
    // What describes a kind is not true of an entry that extends it.
    entry.description = entry.docs = entry.verified = entry.verifiedNote = QString();
    entry.readAgainst.clear();
    for (const EntryEdit& edit : readEdits(file, {"format", "name", "role", "extends", "variants"})) {
        edit(entry);
    }
    entry.name = readText(file.required("name", "my-library"), requireComponentName);
    entry.role = static_cast<CatalogEntry::Role>(
        file["role"].isSet() ? readOneOf(file["role"], {"component", "kind", "rocm"}) : 0);
    entry.shared = entry.shared || entry.role == CatalogEntry::Role::Rocm;
    for (const YamlValue& variant : file["variants"].items()) {
        entry.variants.push_back({readConditions(variant["when"]), readConditions(variant["unless"]),
                                  readEdits(variant, {"when", "unless"})});
    }
    return entry;
}

} // namespace rockyard
