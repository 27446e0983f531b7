#pragma once

#include "physics/core/id.h"

#include <QObject>

#include <optional>

class QAction;
class QWidget;

namespace polhode::ui {

class Document;
class Workshop;

/// The actions that open the workshop, which is created on first use.
class WorkshopActions : public QObject {
    Q_OBJECT

public:
    WorkshopActions(Document& document, QWidget& window);

    QAction* const buildAction;
    /// Enabled while one top is selected.
    QAction* const refitAction;

private:
    std::optional<Id> selectedTop() const;
    Workshop& workshop();

    Document& document_;
    QWidget& window_;
    Workshop* workshop_ = nullptr;
};

} // namespace polhode::ui
