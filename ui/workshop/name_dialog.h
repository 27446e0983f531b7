#pragma once

#include <QDialog>

#include <functional>
#include <string>

namespace polhode::ui {

/// Asks for the name and the description of an entry of the library. It deletes itself.
class NameDialog : public QDialog {
    Q_OBJECT

public:
    struct Answer {
        std::string name;
        std::string description;
        bool replaces = false; ///< the user was told that the name is taken
    };
    struct Request {
        QString title;
        Answer suggestion;
        /// Whether saving under this name would replace an entry. Empty if it never would.
        std::function<bool(const std::string&)> wouldReplace;
        /// If it throws `InputError`, the dialog stays open with the cause.
        std::function<void(const Answer&)> save;
    };

    NameDialog(Request request, QWidget* parent);

private:
    Request request_;
};

} // namespace polhode::ui
