#pragma once

#include <QPushButton>

#include <functional>
#include <vector>

namespace polhode::ui {

struct SearchChoice {
    QString text;
    QString detail; ///< beside the text, such as a value
    QString key;    ///< its name in files and on the command line, which finds it too
    QString sentence;
    std::function<void()> choose;
};

/// Opens the list of a `SearchButton` under any widget.
void showSearch(std::vector<SearchChoice> choices, QWidget& anchor);

/// Opens a long list, which typing narrows to the choices that hold every typed word.
class SearchButton : public QPushButton {
    Q_OBJECT

public:
    /// `choices` is asked each time that the list opens.
    explicit SearchButton(std::function<std::vector<SearchChoice>()> choices);

    /// Shows the present choice, which stays text.
    void showChoice(const QString& text);
};

} // namespace polhode::ui
