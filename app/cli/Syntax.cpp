#include "app/cli/Syntax.h"

#include <CLI/CLI.hpp>

namespace rockyard::cli {

Option Option::required() const
{
    return Option(m_option->required());
}

Option Option::oneOf(const std::vector<std::string>& choices) const
{
    return Option(m_option->check(CLI::IsMember(choices)));
}

Option Option::within(int least, int most) const
{
    return Option(m_option->check(CLI::Range(least, most)));
}

Option Option::withCommas() const
{
    return Option(m_option->delimiter(','));
}

Option Option::repeated() const
{
    return Option(m_option->allow_extra_args(false));
}

Option Option::excludes(Option other) const
{
    return Option(m_option->excludes(other.m_option));
}

Option Option::under(const char* heading) const
{
    return Option(m_option->group(heading));
}

Syntax Syntax::group(const char* name, const char* help) const
{
    return {*m_app->add_subcommand(name, help)->require_subcommand(1), *m_line};
}

Syntax Syntax::add(const char* name, const char* help, std::function<void()> check,
                   std::function<int(const Context&)> run) const
{
    CLI::App* added = m_app->add_subcommand(name, help);
    added->add_flag("--json", m_line->json, "Print the result as one JSON value");
    added->callback([line = m_line, check = std::move(check), run = std::move(run)] {
        check();
        line->run = run;
    });
    return {*added, *m_line};
}

void Syntax::command(const char* name, const char* help, int (*run)(const Context&)) const
{
    add(name, help, [] {}, run);
}

Option Syntax::text(const char* name, QString& value, const char* help) const
{
    const auto take = [&value](const std::string& given) {
        value = given.empty() ? QString("") : QString::fromStdString(given);
    };
    return Option(m_app->add_option_function<std::string>(name, take, help));
}

Option Syntax::texts(const char* name, QStringList& values, const char* help) const
{
    const auto take = [&values](const std::vector<std::string>& given) {
        std::ranges::transform(given, std::back_inserter(values), QString::fromStdString);
    };
    return Option(m_app->add_option_function<std::vector<std::string>>(name, take, help));
}

Option Syntax::number(const char* name, std::optional<int>& value, const char* help) const
{
    return Option(m_app->add_option_function<int>(name, [&value](int given) { value = given; }, help));
}

Option Syntax::number(const char* name, int& value, const char* help) const
{
    return Option(m_app->add_option(name, value, help));
}

Option Syntax::numbers(const char* name, std::vector<int>& values, const char* help) const
{
    return Option(m_app->add_option(name, values, help));
}

Option Syntax::flag(const char* name, bool& value, const char* help) const
{
    return Option(m_app->add_flag(name, value, help));
}

void Syntax::toggle(const std::string& name, std::optional<bool>& value, const char* help) const
{
    m_app->add_flag_function("--" + name + ",!--no-" + name, [&value](std::int64_t count) { value = count > 0; }, help);
}

void Syntax::rest(QStringList& words) const
{
    m_line->takersOfCommands[QString::fromStdString(m_app->get_name())] = &words;
}

void refuseUsage(const std::string& problem)
{
    throw CLI::ValidationError(problem);
}

} // namespace rockyard::cli
