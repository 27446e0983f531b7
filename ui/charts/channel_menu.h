#pragma once

#include "physics/scene/view_settings.h"

#include <QString>

#include <functional>
#include <vector>

class QMenu;
class QWidget;

namespace polhode::ui {

class Document;

/// Adds a submenu of channels for the world, the selection, the subjects of `ticked` and the
/// scene's first things. Each is filled when it opens.
void addChannelMenus(QMenu& menu, const Document& document, const std::vector<Channel>& ticked,
                     const std::function<void(const Channel&)>& choose);

/// Offers the same channels in a list that typing narrows.
void searchChannels(QWidget& anchor, const Document& document, const std::vector<Channel>& ticked,
                    const std::function<void(const Channel&)>& choose);

} // namespace polhode::ui
