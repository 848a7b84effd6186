#pragma once

#include "core/base/Yaml.h"
#include "core/recipes/Catalog.h"

namespace rockyard {

/// Every fault is reported with `origin` and its line.
Recipe readRecipe(const QString& text, const QString& origin, const Catalog& catalog);
QString writeRecipe(const Recipe& recipe);

// The parts that catalogue entries share with recipes.
/// Gives the Error that `rule` throws the file and the line of `value`.
void checkAtLine(const YamlValue& value, const std::function<void()>& rule);
using TextRule = void (*)(const QString&);
QString readText(const YamlValue& value, TextRule rule);
QStringList readTexts(const YamlValue& list, TextRule rule);
TextMap readTextMap(const YamlValue& map);
TextMap readEnvironment(const YamlValue& map);
std::vector<Check> readChecks(const YamlValue& list);

} // namespace rockyard
