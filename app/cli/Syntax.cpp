#include "app/cli/Syntax.h"

#include <CLI/CLI.hpp>

namespace rockyard::cli {
namespace {

void impose(const Rules& rules, CLI::Option* option)
{
    option->required(rules.required);
    if (!rules.oneOf.empty()) {
        std::vector<std::string> choices;
        std::ranges::transform(rules.oneOf, std::back_inserter(choices), &QString::toStdString);
        option->check(CLI::IsMember(choices));
    }
    if (rules.within) {
        option->check(CLI::Range(rules.within->first, rules.within->second));
    }
    if (rules.withCommas) {
        option->delimiter(',');
    }
    if (rules.repeated) {
        option->allow_extra_args(false);
    }
    if (rules.excludes) {
        option->excludes(rules.excludes);
    }
    if (rules.heading) {
        option->group(rules.heading);
    }
}

} // namespace

template <class Value>
Value& Syntax::newValue() const
{
    return *static_cast<Value*>(m_line->values.emplace_back(std::make_shared<Value>()).get());
}

Syntax Syntax::group(const char* name, const char* help) const
{
    return {*m_app->add_subcommand(name, help)->require_subcommand(1), *m_line};
}

Syntax Syntax::add(const char* name, const char* help) const
{
    CLI::App* added = m_app->add_subcommand(name, help);
    added->add_flag("--json", m_line->json, "Print the result as one JSON value");
    return {*added, *m_line};
}

void Syntax::whenChosen(std::function<Action()> choose) const
{
    m_app->callback([line = m_line, choose = std::move(choose)] { line->run = choose(); });
}

void Syntax::command(const char* name, const char* help, int (*run)(const Context&)) const
{
    add(name, help).whenChosen([run] { return run; });
}

const QString& Syntax::text(const char* name, const char* help, const Rules& rules) const
{
    auto& value = newValue<QString>();
    const auto take = [&value](const std::string& given) {
        value = given.empty() ? QString("") : QString::fromStdString(given);
    };
    impose(rules, m_app->add_option_function<std::string>(name, take, help));
    return value;
}

const QStringList& Syntax::texts(const char* name, const char* help, const Rules& rules) const
{
    auto& values = newValue<QStringList>();
    const auto take = [&values](const std::vector<std::string>& given) {
        std::ranges::transform(given, std::back_inserter(values), QString::fromStdString);
    };
    impose(rules, m_app->add_option_function<std::vector<std::string>>(name, take, help));
    return values;
}

const std::optional<int>& Syntax::number(const char* name, const char* help, const Rules& rules) const
{
    auto& value = newValue<std::optional<int>>();
    impose(rules, m_app->add_option_function<int>(name, [&value](int given) { value = given; }, help));
    return value;
}

const std::vector<int>& Syntax::numbers(const char* name, const char* help, const Rules& rules) const
{
    auto& values = newValue<std::vector<int>>();
    impose(rules, m_app->add_option(name, values, help));
    return values;
}

const bool& Syntax::flag(const char* name, const char* help, const Rules& rules) const
{
    auto& value = newValue<bool>();
    impose(rules, m_app->add_flag(name, value, help));
    return value;
}

const std::optional<bool>& Syntax::toggle(const std::string& name, const char* help) const
{
    auto& value = newValue<std::optional<bool>>();
    m_app->add_flag_function("--" + name + ",!--no-" + name, [&value](std::int64_t count) { value = count > 0; }, help);
    return value;
}

const QStringList& Syntax::rest() const
{
    const CLI::App* above = m_app->get_parent();
    const std::string group = above->get_parent() ? above->get_name() + ' ' : "";
    return *(m_line->takersOfCommands[QString::fromStdString(group + m_app->get_name())] = &newValue<QStringList>());
}

void refuseUsage(const std::string& problem)
{
    throw CLI::ValidationError(problem);
}

} // namespace rockyard::cli
