#pragma once

// Forgery campaigns. Link forsmith::attack.
//
//   ForgeRequest     The scheme, the messages to forge, the signer, the limits, and the folder that keeps the progress.
//   forge(request)   Starts or resumes the campaign, and returns its `CampaignResult`.
//   Forge            The same in two steps, so that the predicted cost can be read first.
//   attack_names()   The attacks that a request may name.
//
// A campaign starts `redis-server` from the path, unless the request names a running one.

#include "attack/campaign/forge.hpp"
#include "attack/registry.hpp"
#include "oracle.hpp"
