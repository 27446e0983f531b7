#pragma once

#include <QPlainTextEdit>

#include <functional>

namespace polhode::ui {

/// Several lines to type in. What was typed is handed over when the focus leaves, or before a
/// shortcut such as Save.
class TextBox : public QPlainTextEdit {
    Q_OBJECT
public:
    explicit TextBox(std::function<void(const std::string&)> commit);

    /// Does nothing while there is typing that has not been handed over.
    void showText(const std::string& text);

protected:
    bool event(QEvent* event) override;

private:
    std::function<void(const std::string&)> commit_;
};

} // namespace polhode::ui
