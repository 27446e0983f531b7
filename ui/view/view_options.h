#pragma once

#include "ui/view/composer.h"

#include <QList>
#include <QObject>

class QAction;
class QActionGroup;

namespace polhode::ui {

/// The actions that choose what a composer draws. Like the camera, their states are saved with the
/// scene but are not an edit of it.
class ViewOptions : public QObject {
    Q_OBJECT

public:
    /// The actions are children of `owner`, among which they can be found by name.
    ViewOptions(Document& document, Composer& composer, QObject& owner);

    const QList<QAction*>& overlayActions() const { return overlays_; }
    QList<QAction*> bodyViewActions() const;

Q_SIGNALS:
    void changed();

private:
    void addOverlay(const char* name, const QString& text, const QString& tip,
                    bool Overlays::* shown);
    void addBodyView(const char* name, const QString& text, const QString& tip, BodyView bodyView);

    Composer& composer_;
    QObject& owner_;
    QList<QAction*> overlays_;
    QActionGroup* bodyViews_;
};

} // namespace polhode::ui
